package dev.rune.reactor.overlap;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Phases;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.run.TestRunner;
import dev.rune.schedule.Budget;
import dev.rune.schedule.StepKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Decides what each goal of one module waits for. It is asked about the goals in their order. */
public final class GoalClassifier {
    private static final Set<GoalRole> SAFE_AHEAD = EnumSet.of(GoalRole.PREPARE, GoalRole.CHECK, GoalRole.SAFE);
    private static final Set<String> BEFORE_CLASSES = Set.of("validate", "initialize", "generate-sources");

    private final KnownGoals known;
    private final TestRunner runner;
    private final ModulePaths paths;
    private final Upstream upstream;
    private final Handover handover;
    private final Set<String> safeGoals;
    private final Overlap overlap;
    private final StepRules rules = new StepRules();
    private boolean testsLookAhead;

    public GoalClassifier(KnownGoals known, TestRunner runner, ModulePlace place, Set<String> safeGoals) {
        this.known = known;
        this.runner = runner;
        paths = place.paths;
        upstream = place.upstream;
        handover = place.handover;
        overlap = place.overlap;
        this.safeGoals = safeGoals;
    }

    /** Returns the kind of step 0, which loads plugins. It is early only if the module needs no jar that is yet to be made. */
    public StepKind first() {
        return overlap == Overlap.FULL && upstream.letsModuleBegin() ? StepKind.EARLY : StepKind.BARRIER;
    }

    public StepKind next(MavenSession session, MojoExecution goal) {
        GoalRole role = roleOf(session, goal);
        StepKind kind = rules.next(role, goal.getLifecyclePhase());
        if (kind == StepKind.LATE && (role == GoalRole.PACKAGE || role == GoalRole.SAFE)) {
            handover.putOff(goal, new GoalConfiguration(session, goal));
        }
        return kind == StepKind.EARLY && overlap == Overlap.NONE ? StepKind.BARRIER : kind;
    }

    /** True if later modules must wait for this one's end. */
    public boolean holdsBackLaterModules() {
        return overlap == Overlap.NONE || testsLookAhead;
    }

    private GoalRole roleOf(MavenSession session, MojoExecution goal) {
        if (SurefireSettings.runsTests(goal)) {
            return roleOfTests(session, goal);
        }
        GoalRole role = known.roleOf(goal, safeGoals);
        if (role == GoalRole.AGGREGATOR || role == GoalRole.UNKNOWN) {
            return role;
        }
        GoalConfiguration configuration = new GoalConfiguration(session, goal);
        if (!forksOnly(goal, SAFE_AHEAD) || isBuildNumberWithEffects(goal, configuration)) {
            return GoalRole.UNKNOWN;
        }
        if (role == GoalRole.PACKAGE || role == GoalRole.ASSEMBLE) {
            return roleOfPackaging(session, goal, configuration, role);
        }
        if (!SAFE_AHEAD.contains(role) || (role == GoalRole.CHECK && rules.isAfterTests())) {
            return role;
        }
        // A goal that the user has declared safe is trusted with its paths too.
        if (role != GoalRole.SAFE
                && (paths.mayReadOtherTestsOutput(configuration)
                        || (role == GoalRole.PREPARE && paths.reachesOutside(configuration)))) {
            return GoalRole.UNKNOWN;
        }
        boolean readsJars = known.has(goal, KnownGoals.Trait.JARS)
                || (role == GoalRole.SAFE && goal.getMojoDescriptor().getDependencyResolutionRequired() != null);
        if (!upstream.isReadyFor(goal, configuration, readsJars)) {
            return role == GoalRole.CHECK ? GoalRole.CHECK_OF_JARS : GoalRole.UNKNOWN;
        }
        return role;
    }

    private GoalRole roleOfPackaging(
            MavenSession session, MojoExecution goal, GoalConfiguration configuration, GoalRole role) {
        if (!isNeededEarly(session)) {
            return paths.writesOutside(configuration) ? GoalRole.UNKNOWN : GoalRole.PACKAGE;
        }
        boolean mayOvertake = role == GoalRole.PACKAGE
                && overlap == Overlap.FULL
                && forksOnly(goal, EnumSet.of(GoalRole.CHECK))
                && !paths.mayReadOtherTestsOutput(configuration)
                && !(rules.isAfterTests() && paths.mayReadOwnTestsOutput(configuration));
        return mayOvertake ? GoalRole.SAFE : GoalRole.UNKNOWN;
    }

    /** True if overtaking tests may need this module's jar. Where modules keep their order, any later module may. */
    private boolean isNeededEarly(MavenSession session) {
        Budget budget = runner.budget;
        return budget.testsOvertake()
                && (!budget.reorders()
                        || !session.getProjectDependencyGraph()
                                .getDownstreamProjects(session.getCurrentProject(), false)
                                .isEmpty());
    }

    private GoalRole roleOfTests(MavenSession session, MojoExecution goal) {
        SurefireSettings settings = new SurefireSettings(session, goal);
        testsLookAhead |= paths.namesLaterBuildFolder(settings.configuration);
        if (SurefireSettings.isFailsafe(goal)) {
            return Phases.isIntegration(goal.getLifecyclePhase()) ? GoalRole.LATE : GoalRole.WAITING_TEST;
        }
        if (settings.isSkipped()) {
            return GoalRole.IDLE;
        }
        // Tests in Maven's own JVM change its properties and streams, so nothing may run beside them.
        if (session.isParallel() && !settings.forks()) {
            return GoalRole.AGGREGATOR;
        }
        return runner.stockReason(session, goal).isPresent() ? GoalRole.UNKNOWN : GoalRole.TEST;
    }

    /** With these parameters the goal sets other modules' properties, judges or updates the checkout, or counts builds. */
    private static boolean isBuildNumberWithEffects(MojoExecution goal, GoalConfiguration configuration) {
        return goal.getArtifactId().equals("buildnumber-maven-plugin")
                && (Stream.of("getRevisionOnlyOnce", "doCheck", "doUpdate").anyMatch(configuration::flag)
                        || configuration.texts("items").stream().anyMatch(item -> item.startsWith("buildNumber")));
    }

    /** True if the goal forks only goals of these roles, and no phase that could rewrite classes that later modules use. */
    private boolean forksOnly(MojoExecution goal, Set<GoalRole> roles) {
        String phase = goal.getMojoDescriptor().getExecutePhase();
        return goal.getForkedExecutions().isEmpty()
                || ((phase == null || phase.isEmpty() || BEFORE_CLASSES.contains(phase))
                        && goal.getForkedExecutions().values().stream()
                                .flatMap(List::stream)
                                .allMatch(forked ->
                                        roles.contains(known.roleOf(forked, safeGoals)) && forksOnly(forked, roles)));
    }
}
