package dev.rune.worker;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.option.Options;
import dev.rune.selection.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** An execution for a kind of test that Surefire can't run. It passes for one of Surefire's, whose configuration it has. */
public final class OwnGoal extends MojoExecution {
    /** In the order in which they run. */
    enum Kind {
        HARNESS,
        DOCTESTS,
        BENCH;

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        String executionId() {
            return "rune-" + word();
        }

        boolean isWanted(MavenSession session, MavenProject project) {
            return this == BENCH
                    ? Scope.of(session).runsBenchmarks()
                    : new MavenOptions(session)
                            .of(project)
                            .isChanged(this == HARNESS ? Options.HARNESS : Options.DOCTESTS);
        }
    }

    final Kind kind;

    private OwnGoal(Kind kind, MavenSession session, MojoExecution model, MojoExecution last) {
        super(model.getMojoDescriptor(), kind.executionId(), model.getSource());
        this.kind = kind;
        // What a POM says of Surefire's forks and of the classes that it takes is not about these tests.
        Map<String, String> changes = new HashMap<>(Map.of("forkCount", "1", "reuseForks", "true", "forkMode", "once"));
        changes.put("test", session.getUserProperties().getProperty("test", ""));
        MavenProject project = session.getCurrentProject();
        // A POM that never runs Surefire has not asked to skip the tests that it has instead.
        if (kind == Kind.BENCH
                || (SurefireSwitches.isAlwaysSkipped(project)
                        && !SurefireSwitches.areTestsSkipped(session, project)
                        && !new MavenOptions(session).of(project).get(Options.SKIP))) {
            SurefireSwitches.SKIPS.forEach(flag -> changes.put(flag, "false"));
        }
        if (kind == Kind.BENCH) {
            Stream.of("enableAssertions", "testFailureIgnore").forEach(flag -> changes.put(flag, "false"));
            changes.putAll(Map.of(
                    "reportsDirectory",
                    "${project.build.directory}/rune/bench-reports",
                    "forkedProcessTimeoutInSeconds",
                    "0"));
        }
        changes.keySet().retainAll(getMojoDescriptor().getParameterMap().keySet());
        setConfiguration(new GoalConfiguration(session, model).with(changes));
        setLifecyclePhase(last.getLifecyclePhase());
    }

    /** The module's goals, with those that its options ask for after the tests of Surefire's first phase. */
    public static List<MojoExecution> addTo(List<MojoExecution> goals, MavenSession session, Consumer<String> warning) {
        List<Kind> kinds = Stream.of(Kind.values())
                .filter(kind -> kind.isWanted(session, session.getCurrentProject()))
                .collect(toList());
        List<MojoExecution> all = kinds.isEmpty() ? goals : adding(kinds, goals, session);
        boolean skippedByUser =
                Stream.of("skipTests", "maven.test.skip").anyMatch(session.getUserProperties()::containsKey);
        if (all.size() < goals.size() + kinds.size()
                && !skippedByUser
                && goals.stream()
                        .anyMatch(goal -> SurefireSettings.runsTests(goal) && !SurefireSettings.isFailsafe(goal))) {
            warning.accept("Harnesses and doc tests are skipped with Surefire's tests, which "
                    + session.getCurrentProject().getArtifactId() + " has turned off.");
        }
        return all;
    }

    private static List<MojoExecution> adding(List<Kind> kinds, List<MojoExecution> goals, MavenSession session) {
        List<MojoExecution> surefires = goals.stream()
                .filter(goal -> SurefireSettings.runsTests(goal) && !SurefireSettings.isFailsafe(goal))
                .collect(toList());
        if (surefires.isEmpty()) {
            return goals;
        }
        MojoExecution model = surefires.stream()
                .filter(goal -> !new SurefireSettings(session, goal).isSkipped())
                .findFirst()
                .orElse(surefires.get(0));
        MojoExecution last = surefires.stream()
                .filter(goal -> Objects.equals(goal.getLifecyclePhase(), model.getLifecyclePhase()))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        List<MojoExecution> all = new ArrayList<>(goals);
        all.addAll(
                goals.indexOf(last) + 1,
                kinds.stream()
                        .map(kind -> new OwnGoal(kind, session, model, last))
                        .filter(goal -> !new SurefireSettings(session, goal).isSkipped())
                        .collect(toList()));
        return all;
    }

    public static boolean isBench(MojoExecution goal) {
        return goal instanceof OwnGoal && ((OwnGoal) goal).kind == Kind.BENCH;
    }
}
