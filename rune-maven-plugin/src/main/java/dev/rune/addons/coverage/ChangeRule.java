package dev.rune.addons.coverage;

import static java.util.stream.Collectors.toSet;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.rune.maven.affected.ChangedLines;
import dev.rune.maven.affected.Git;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a build asks of the coverage of changed lines. A shard hands it to the merge, with the lines if it knows them. */
final class ChangeRule {
    static final String UNKNOWN = "Rune cannot tell which lines have changed (rune.coverage.base): ";

    /** The value of {@code rune.coverage.base}, which may be empty. */
    final String base;

    final Optional<BigDecimal> failUnder;
    private Optional<ChangedLines> lines = Optional.empty();

    private ChangeRule(String base, Optional<BigDecimal> failUnder) {
        this.base = base;
        this.failUnder = failUnder;
    }

    static ChangeRule of(OptionValues options) {
        return new ChangeRule(options.get(Options.COVERAGE_BASE), options.get(Options.COVERAGE_FAIL_UNDER_CHANGED));
    }

    /** This rule's base counts before the other's. The higher threshold counts, so that a merge can't undercut its shards. */
    ChangeRule and(ChangeRule other) {
        ChangeRule both = new ChangeRule(
                base.isEmpty() ? other.base : base,
                Stream.concat(failUnder.stream(), other.failUnder.stream()).max(Comparator.naturalOrder()));
        both.lines = lines.or(() -> both.base.equals(other.base) ? other.lines : Optional.empty());
        return both;
    }

    /** Throws before a build if its threshold could not be judged after it. */
    void check(Git git) throws IOException {
        if (failUnder.isPresent()) {
            ChangedLines.check(git, needed(git));
        }
    }

    /** Returns the changed lines of the files, or empty if nothing asks for them. Throws if they can't be known. */
    Optional<ChangedLines> lines(Git git, Path root, List<SourceFile> files) throws IOException {
        if (lines.isEmpty() && (failUnder.isPresent() || !base.isEmpty() || git.isInPullRequest())) {
            Set<String> paths = files.stream().map(file -> file.path).collect(toSet());
            lines = Optional.of(ChangedLines.since(needed(git), git, root, paths));
        }
        return lines;
    }

    JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("base", base);
        failUnder.ifPresent(percent -> json.addProperty("failUnder", percent));
        lines.ifPresent(known -> {
            json.addProperty("since", known.base);
            JsonObject files = new JsonObject();
            known.byFile.forEach((path, numbers) ->
                    files.add(path, new Gson().toJsonTree(numbers.stream().toArray())));
            json.add("lines", files);
        });
        return json;
    }

    static ChangeRule fromJson(JsonObject json) {
        ChangeRule rule = new ChangeRule(
                json.get("base").getAsString(),
                Optional.ofNullable(json.get("failUnder")).map(JsonElement::getAsBigDecimal));
        if (json.has("lines")) {
            ChangedLines known = new ChangedLines(json.get("since").getAsString());
            json.getAsJsonObject("lines").asMap().forEach((path, numbers) -> {
                BitSet set = known.byFile.computeIfAbsent(path, first -> new BitSet());
                numbers.getAsJsonArray().forEach(number -> set.set(number.getAsInt()));
            });
            rule.lines = Optional.of(known);
        }
        return rule;
    }

    private String needed(Git git) throws IOException {
        if (base.isEmpty() && !git.isInPullRequest()) {
            throw new IOException(
                    "outside a pull request, rune.coverage.failUnderChanged needs a base such as origin/main.");
        }
        return base.isEmpty() ? Option.BARE : base;
    }
}
