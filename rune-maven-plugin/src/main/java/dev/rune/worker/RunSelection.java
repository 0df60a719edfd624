package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.affected.Git;
import dev.rune.coverage.JacocoCheck;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Shard;
import dev.rune.selection.FilterMatches;
import dev.rune.selection.NameFilter;
import dev.rune.selection.Scope;
import dev.rune.shard.RunTimings;
import dev.rune.shard.ShardPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Which tests one build runs, by its options. */
public final class RunSelection {
    final NameFilter filter;
    final FilterMatches matches;
    final RunTimings timings;
    private final MavenSession session;
    private final Scope scope;
    private final OptionValues options;
    private final List<String> modules;
    private final @Nullable ShardPlan plan;

    private RunSelection(MavenSession session) throws IOException {
        this.session = session;
        MavenOptions maven = new MavenOptions(session);
        options = maven.ofBuild();
        scope = Scope.of(session);
        filter = new NameFilter(options.get(Options.FILTER), options.get(Options.EXACT));
        matches = new FilterMatches(filter);
        if (asksForOneTest()) {
            matches.triedOn(List.of());
        }
        Optional<Path> file = maven.path(Options.TIMINGS);
        timings = file.isPresent() ? RunTimings.read(file.get()) : RunTimings.NONE;
        modules = session.getProjects().stream()
                .filter(scope::tests)
                .map(Modules::key)
                .sorted()
                .collect(toList());
        plan = options.get(Options.SHARD)
                .map(shard ->
                        new ShardPlan(shard.count(), timings, modules, FailedSelection.reachedExecutions(session)))
                .orElse(null);
    }

    /** The first call reads {@code rune.timings}, and so comes before a report or {@code clean} can replace that file. */
    public static RunSelection of(MavenSession session) throws IOException {
        Map<String, Object> ofBuild = session.getRequest().getData();
        String key = RunSelection.class.getName();
        if (!ofBuild.containsKey(key)) {
            ofBuild.put(key, new RunSelection(session));
        }
        return (RunSelection) requireNonNull(ofBuild.get(key));
    }

    public Optional<Shard> shard() {
        return options.get(Options.SHARD);
    }

    /** What must be the same for all shards of one build. Each name completes "it differs in". */
    public Map<String, String> origin() {
        MavenOptions maven = new MavenOptions(session);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "modules",
                UUID.nameUUIDFromBytes(modules.toString().getBytes(UTF_8)).toString());
        facts.put("commit", new Git(maven.root(), maven.environment()).tree());
        facts.put("timings", requireNonNull(plan).fingerprint());
        facts.put("filter", filter.text());
        facts.put("goals", scope.modes().toString());
        facts.put(
                "options",
                filter.isExact() + " "
                        + Stream.of("test", "it.test", "groups", "excludedGroups")
                                .map(name -> session.getUserProperties().getProperty(name, ""))
                                .collect(toList()));
        return facts;
    }

    /** A whole name on the command line, as in a rerun command, must match even if the POMs skip or have no tests. */
    private boolean asksForOneTest() {
        Properties given = session.getUserProperties();
        return filter.isExact()
                && given.containsKey(Options.FILTER.name())
                && !options.get(Options.NO_RUN)
                && !scope.isNarrowedToModules()
                && Stream.of("skipTests", "maven.test.skip")
                        .map(given::getProperty)
                        .noneMatch(Boolean::parseBoolean);
    }

    boolean isListing() {
        return scope.isListing();
    }

    boolean runsOnlyBenchmarks() {
        return scope.runsOnlyBenchmarks();
    }

    boolean isFiltering() {
        return !filter.text().isEmpty();
    }

    /** False for a module that is only built. */
    boolean tests(MavenProject project) {
        return scope.tests(project) && (isListing() || !options.get(Options.NO_RUN));
    }

    boolean runsAll(MavenProject project) {
        return tests(project) && !isListing() && !isFiltering() && shard().isEmpty() && !runsOnlyBenchmarks();
    }

    /** Without events there can be no merge, so a module's {@code jacoco:check} needs all its tests in one shard. */
    boolean keepsWhole(MavenProject project) {
        return new MavenOptions(session).of(project).get(Options.SHARD_WHOLE)
                || (plan != null && !options.isChanged(Options.JSON) && JacocoCheck.isBoundIn(session, project));
    }

    /** Tells the groups of an execution's classes that this build runs. A build that is no shard runs all. */
    Predicate<List<String>> owned(MavenProject project, String execution) {
        ShardPlan shards = plan;
        if (shards == null) {
            return group -> true;
        }
        String module = Modules.key(project);
        int index = shard().orElseThrow().index();
        return keepsWhole(project)
                ? group -> shards.shardOf(module) == index
                : group -> shards.shardOf(module, execution, group) == index;
    }
}
