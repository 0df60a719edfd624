package dev.rune.extension;

import static dev.rune.maven.RequestedGoals.refusal;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.history.HomeFolder;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.maven.RequestedGoals;
import dev.rune.maven.affected.Affected;
import dev.rune.maven.affected.ModuleGraph;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.console.Words;
import dev.rune.session.History;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Checks the options that leave tests out, and takes the modules that they don't need out of the build. */
final class Narrowing {
    private static final List<Option<?>> NEED_NO_BUILDER = List.of(Options.SKIP, Options.HOME, Options.COLOCATED);

    private final MavenSession session;
    private final MavenOptions maven;
    private final Request request;

    Narrowing(MavenSession session, MavenOptions maven) {
        this.session = session;
        this.maven = maven;
        request = RequestedGoals.of(session);
    }

    void apply(List<String> goals) throws MavenExecutionException {
        OptionValues options = maven.ofBuild();
        Optional<String> narrowing = request.isListing()
                ? Optional.of("rune:list")
                : changed(this::narrows).findFirst();
        if (narrowing.isPresent() && RequestedGoals.deploysRelease(session, goals)) {
            throw refusal(narrowing.get() + " leaves tests out, so a build that deploys a release can't use it.");
        }
        if (request.pass != Request.Pass.ONLY && options.isChanged(Options.SHARD)) {
            throw refusal("rune.shard can't be used with rune:watch, whose rounds can't be merged.");
        }
        if (options.get(Options.IMPACTED) && options.isChanged(Options.SHARD)) {
            throw refusal("rune.shard can't be used with rune.impacted, as each agent has another record.");
        }
        if (options.get(Options.FAILED) && options.isChanged(Options.SHARD)) {
            throw refusal("rune.shard can't be used with rune.failed, as each agent remembers other failures.");
        }
        if (options.isChanged(Options.AFFECTED) || options.isChanged(Options.AFFECTED_DIRECT)) {
            keepAffected();
        }
        if (options.get(Options.FAILED)) {
            keepFailed(BuildSpecs.read(session, maven, goals));
        }
    }

    /** Returns sentences that name the options that a stock build ignores, each after a space, or else empty. */
    String idleOptions() {
        String names = changed(this::narrows).collect(joining(", "));
        String others = changed(option -> !narrows(option) && !NEED_NO_BUILDER.contains(option))
                .collect(joining(", "));
        return (names.isEmpty() ? "" : " All tests run, in spite of " + names + ".")
                + (others.isEmpty() ? "" : " These have no effect: " + others + ".");
    }

    /** Refuses Rune's own goals, in place of which stock Maven would just run the tests. */
    void checkStockMayRun(String why) throws MavenExecutionException {
        Optional<String> goal = request.pass == Request.Pass.ONLY
                ? request.modes.stream().findFirst().map(Request.Mode::goal)
                : Optional.of("watch");
        if (goal.isPresent()) {
            throw refusal("rune:" + goal.get() + " needs Rune, but " + why + ".");
        }
    }

    private boolean narrows(Option<?> option) {
        return option.scope == Option.Scope.NARROWING;
    }

    private Stream<String> changed(Predicate<Option<?>> wanted) {
        return Options.all().stream()
                .filter(wanted)
                .filter(option -> session.getProjects().stream()
                        .anyMatch(project -> maven.of(project).isChanged(option)))
                .map(each -> each.name);
    }

    private void keepAffected() throws MavenExecutionException {
        try {
            Affected affected = Affected.in(session);
            List<MavenProject> tested = session.getProjects().stream()
                    .filter(affected.modules::contains)
                    .collect(toList());
            request.testOnly(tested.stream().map(Modules::key).collect(toSet()), affected.explanation);
            keepWhatIsNeededBy(tested);
        } catch (IOException e) {
            throw refusal("Cannot find the affected modules. " + Words.printable(String.valueOf(e.getMessage())));
        }
    }

    private void keepFailed(BuildSpec build) {
        HomeFolder home = new HomeFolder(maven.path(Options.HOME).orElseThrow(), unwritten -> {});
        Set<String> failed =
                new HashSet<>(History.failedTests(maven, build, home).modules());
        failed.retainAll(build.chosenModules);
        if (!failed.isEmpty()) {
            keepWhatIsNeededBy(session.getProjects().stream()
                    .filter(project -> failed.contains(Modules.key(project)))
                    .collect(toList()));
        }
    }

    private void keepWhatIsNeededBy(List<MavenProject> tested) {
        Set<MavenProject> wanted = new HashSet<>(tested);
        // The top module always stays, because its POM holds the build's options.
        wanted.add(maven.top());
        Set<MavenProject> needed = new ModuleGraph(session.getAllProjects()).upstreamOf(wanted);
        session.setProjects(
                session.getProjects().stream().filter(needed::contains).collect(toList()));
    }
}
