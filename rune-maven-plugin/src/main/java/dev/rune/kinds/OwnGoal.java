package dev.rune.kinds;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.maven.surefire.SurefireSwitches;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.session.Round;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** The execution of a kind of test. It poses as an execution of Surefire, whose configuration it copies. */
public final class OwnGoal extends MojoExecution {
    private final TestKind kind;

    private OwnGoal(TestKind kind, SurefireSettings model, String phase, OptionValues options) {
        super(model.goal.getMojoDescriptor(), kind.executionId(), model.goal.getSource());
        this.kind = kind;
        // What a POM says of Surefire's forks and of the classes that it takes is not about these tests.
        Map<String, String> changes = new HashMap<>(Map.of("forkCount", "1", "reuseForks", "true", "forkMode", "once"));
        changes.put("test", model.session.getUserProperties().getProperty("test", ""));
        // Surefire's skip flags don't apply to benchmarks, or where a POM always skips Surefire in favour of a kind.
        if (kind.isBenchmark()
                || (SurefireSwitches.isAlwaysSkipped(model.project)
                        && !SurefireSwitches.areTestsSkipped(model.session, model.project)
                        && !options.get(Options.SKIP))) {
            SurefireSwitches.SKIPS.forEach(flag -> changes.put(flag, "false"));
        }
        if (kind.isBenchmark()) {
            Stream.of("enableAssertions", "testFailureIgnore").forEach(flag -> changes.put(flag, "false"));
            changes.put("reportsDirectory", "${project.build.directory}/rune/" + kind.name() + "-reports");
            changes.put("forkedProcessTimeoutInSeconds", "0");
        }
        changes.keySet().retainAll(getMojoDescriptor().getParameterMap().keySet());
        setConfiguration(model.configuration.with(changes));
        setLifecyclePhase(phase);
    }

    /** Returns the goal's kind of test, or empty for a goal of Maven's. */
    public static Optional<TestKind> kindOf(MojoExecution goal) {
        return goal instanceof OwnGoal ? Optional.of(((OwnGoal) goal).kind) : Optional.empty();
    }

    /** Returns the module's goals with one more for each kind that it asks for, placed after Surefire's tests. */
    public static List<MojoExecution> addTo(
            List<MojoExecution> goals, MavenSession ofModule, List<TestKind> kinds, Round round) {
        OptionValues options = round.maven.of(ofModule.getCurrentProject());
        List<TestKind> wanted = kinds.stream()
                .filter(kind -> kind.askedBy(round.spec.request, options).isPresent())
                .collect(toList());
        List<SurefireSettings> surefires = goals.stream()
                .filter(goal -> SurefireSettings.runsTests(goal) && !SurefireSettings.isFailsafe(goal))
                .map(goal -> new SurefireSettings(ofModule, goal))
                .collect(toList());
        if (wanted.isEmpty() || surefires.isEmpty()) {
            return goals;
        }
        SurefireSettings model = surefires.stream()
                .filter(settings -> !settings.isSkipped())
                .findFirst()
                .orElse(surefires.get(0));
        String phase = model.goal.getLifecyclePhase();
        MojoExecution last = surefires.stream()
                .map(each -> each.goal)
                .filter(goal -> Objects.equals(goal.getLifecyclePhase(), phase))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        List<MojoExecution> added = wanted.stream()
                .map(kind -> new OwnGoal(kind, model, phase, options))
                .filter(goal -> !new SurefireSettings(ofModule, goal).isSkipped())
                .collect(toList());
        if (added.size() < wanted.size()
                && Stream.of("skipTests", "maven.test.skip").noneMatch(round.spec.userProperties::containsKey)) {
            round.dispatcher.warning("Harnesses and doc tests are skipped with Surefire's tests, which "
                    + model.project.getArtifactId() + " has turned off.");
        }
        List<MojoExecution> all = new ArrayList<>(goals);
        all.addAll(goals.indexOf(last) + 1, added);
        return all;
    }
}
