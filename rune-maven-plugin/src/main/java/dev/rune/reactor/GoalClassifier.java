package dev.rune.reactor;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Phases;
import dev.rune.schedule.Budget;
import dev.rune.schedule.StepKind;
import dev.rune.worker.SurefireSettings;
import dev.rune.worker.Workers;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;

/** Decides what each goal of one module waits for. It is asked about the goals in their order. */
final class GoalClassifier {
    private static final Set<GoalRole> SAFE_AHEAD = EnumSet.of(GoalRole.PREPARE, GoalRole.CHECK, GoalRole.SAFE);
    private static final Set<String> BEFORE_CLASSES = Set.of("validate", "initialize", "generate-sources");

    private final KnownGoals known;
    private final Workers workers;
    private final ModulePaths paths;
    private final Upstream upstream;
    private final Handover handover;
    private final Set<String> safeGoals;
    private final Overlap overlap;
    private final StepRules rules = new StepRules();
    private boolean testsLookAhead;

    GoalClassifier(ReactorRun run, ModulePlace place, Set<String> safeGoals) {
        known = run.knownGoals();
        workers = run.workers();
        paths = place.paths;
        upstream = place.upstream;
        handover = place.handover;
        overlap = place.overlap;
        this.safeGoals = safeGoals;
    }

    /** Of the step that finds the goals. Maven loads plugins there, and resolves all dependencies at the first goal. */
    StepKind first() {
        return overlap == Overlap.FULL && upstream.letsModuleBegin() ? StepKind.EARLY : StepKind.BARRIER;
    }

    StepKind next(MavenSession session, MojoExecution goal) {
        GoalRole role = roleOf(session, goal);
        StepKind kind = rules.next(role, goal.getLifecyclePhase());
        if (kind == StepKind.LATE && (role == GoalRole.PACKAGE || role == GoalRole.SAFE)) {
            handover.putOff(goal, new GoalConfiguration(session, goal));
        }
        return kind == StepKind.EARLY && overlap == Overlap.NONE ? StepKind.BARRIER : kind;
    }

    /** True if later modules must wait for this one's end. */
    boolean holdsBackLaterModules() {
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
        // The user's word on a goal goes for its paths too.
        if (role != GoalRole.SAFE
                && (paths.mayReadOtherTestsOutput(configuration)
                        || (role == GoalRole.PREPARE && paths.reachesOutside(configuration)))) {
            return GoalRole.UNKNOWN;
        }
        boolean readsJars = known.readsJars(goal)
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

    /** Tests that overtake this module's need its jar. Where modules keep their order, they need not declare that. */
    private boolean isNeededEarly(MavenSession session) {
        Budget budget = workers.run().budget();
        return budget.testsOvertake()
                && (!budget.reorders()
                        || !session.getProjectDependencyGraph()
                                .getDownstreamProjects(session.getCurrentProject(), false)
                                .isEmpty());
    }

    private GoalRole roleOfTests(MavenSession session, MojoExecution goal) {
        SurefireSettings settings = new SurefireSettings(session, goal);
        testsLookAhead |= paths.namesLaterBuildFolder(settings.configuration());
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
        return workers.stockReason(session, goal).isPresent() ? GoalRole.UNKNOWN : GoalRole.TEST;
    }

    /** With these parameters the goal sets other modules' properties, judges or updates the checkout, or counts builds. */
    private static boolean isBuildNumberWithEffects(MojoExecution goal, GoalConfiguration configuration) {
        return goal.getArtifactId().equals("buildnumber-maven-plugin")
                && (Stream.of("getRevisionOnlyOnce", "doCheck", "doUpdate").anyMatch(configuration::flag)
                        || configuration.texts("items").stream().anyMatch(item -> item.startsWith("buildNumber")));
    }

    /** A forked lifecycle runs goals again, so it must leave alone the classes that later modules are compiled against. */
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
