package dev.rune.extension;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rune.affected.Affected;
import dev.rune.console.Words;
import dev.rune.history.HomeFolder;
import dev.rune.maven.MavenOptions;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.selection.Scope;
import dev.rune.worker.FailedSelection;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Checks the options that leave tests out, and takes the modules that they don't need out of the build. */
final class Narrowing {
    private static final List<Option<?>> LEAVE_TESTS_OUT = List.of(
            Options.FAILED, Options.FILTER, Options.AFFECTED, Options.AFFECTED_DIRECT, Options.SHARD, Options.NO_RUN);
    private static final List<Option<?>> NEED_NO_BUILDER = List.of(Options.SKIP, Options.HOME, Options.COLOCATED);

    private Narrowing() {}

    static void apply(MavenSession session, List<String> goals) throws MavenExecutionException {
        MavenOptions maven = new MavenOptions(session);
        OptionValues options = maven.ofBuild();
        Optional<String> narrowing = Scope.of(session).isListing()
                ? Optional.of("rune:list")
                : LEAVE_TESTS_OUT.stream()
                        .filter(options::isChanged)
                        .map(Option::name)
                        .findFirst();
        if (narrowing.isPresent() && RequestedGoals.deploysRelease(session, goals)) {
            throw refusal(narrowing.get() + " leaves tests out, so a build that deploys a release can't use it.");
        }
        if (options.get(Options.FAILED) && options.isChanged(Options.SHARD)) {
            throw refusal("rune.shard can't be used with rune.failed, as each agent remembers other failures.");
        }
        if (options.isChanged(Options.AFFECTED) || options.isChanged(Options.AFFECTED_DIRECT)) {
            keepAffected(session);
        }
        if (options.get(Options.FAILED)) {
            FailedSelection.trimReactor(
                    session,
                    FailedSelection.history(
                            session, new HomeFolder(maven.path(Options.HOME).orElseThrow(), unwritten -> {})));
        }
    }

    /** A sentence on the options that a stock build ignores, after a space, or else empty. */
    static String idleOptions(MavenSession session) {
        String names = LEAVE_TESTS_OUT.stream()
                .filter(new MavenOptions(session).ofBuild()::isChanged)
                .map(Option::name)
                .collect(joining(", "));
        String others = Options.all().stream()
                .filter(option -> !LEAVE_TESTS_OUT.contains(option) && !NEED_NO_BUILDER.contains(option))
                .filter(option -> session.getProjects().stream()
                        .anyMatch(
                                project -> new MavenOptions(session).of(project).isChanged(option)))
                .map(Option::name)
                .collect(joining(", "));
        return (names.isEmpty() ? "" : " All tests run, in spite of " + names + ".")
                + (others.isEmpty() ? "" : " These have no effect: " + others + ".");
    }

    /** Stock Maven would just run the tests. */
    static void checkStockMayRun(MavenSession session, String why) throws MavenExecutionException {
        Optional<Scope.Mode> mode = Scope.of(session).modes().stream().findFirst();
        if (mode.isPresent()) {
            throw refusal("rune:" + mode.get().goal() + " needs Rune, but " + why + ".");
        }
    }

    private static void keepAffected(MavenSession session) throws MavenExecutionException {
        try {
            Affected affected = Affected.in(session);
            Set<MavenProject> tested = session.getProjects().stream()
                    .filter(affected.modules()::contains)
                    .collect(toSet());
            Scope.of(session).testOnly(tested, affected.explanation());
            Scope.trimReactor(session, tested);
        } catch (IOException e) {
            throw refusal("Cannot find the affected modules. " + Words.printable(String.valueOf(e.getMessage())));
        }
    }

    static MavenExecutionException refusal(String message) {
        return new MavenExecutionException(message, (Throwable) null);
    }
}
