package dev.rune.maven.affected;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.rune.option.Globs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The files whose changes affect nothing, such as those that {@code rune.affected.ignore} lists. */
final class Ignored {
    private final List<Pattern> patterns;

    Ignored(Path folder, List<String> globs) {
        patterns = globs.stream()
                .map(glob -> Pattern.compile(Globs.ofFiles(folder, glob)))
                .collect(toCollection(ArrayList::new));
    }

    /** Adds a file that Rune itself reads or writes, and those of other shards, which have other numbers in their names. */
    void addOwn(Path file) {
        patterns.add(Pattern.compile(Pattern.quote(Globs.slashed(requireNonNull(file.getParent())) + "/")
                + Pattern.quote(String.valueOf(file.getFileName())).replaceAll("\\d+", "\\\\E\\\\d+\\\\Q")));
    }

    boolean covers(Path root, String file) {
        return patterns.stream()
                .anyMatch(pattern ->
                        pattern.matcher(Globs.slashed(root) + "/" + file).matches());
    }
}
