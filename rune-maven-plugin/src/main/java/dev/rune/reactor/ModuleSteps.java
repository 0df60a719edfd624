package dev.rune.reactor;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.Phases;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.reactor.overlap.GoalClassifier;
import dev.rune.reactor.overlap.ModulePlace;
import dev.rune.schedule.Backlog;
import dev.rune.schedule.Demand;
import dev.rune.schedule.Estimate;
import dev.rune.schedule.ModulePlan;
import dev.rune.schedule.StepKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** One module as the scheduler sees it. */
final class ModuleSteps implements ModulePlan {
    final ModulePlace place;
    final ModuleTests tests;

    private final ReactorRun run;
    private final MavenProject project;
    private final MavenSession session;
    private final ModuleActivity activity;
    private final GoalClassifier classifier;
    private final String group;
    private final List<StepKind> kinds = new ArrayList<>();
    private volatile @Nullable GoalRunner goals;

    ModuleSteps(
            ReactorRun run,
            MavenSession ofGoals,
            MavenProject project,
            ModulePlace place,
            ModuleTests tests,
            ModuleActivity activity) {
        this.run = run;
        this.project = project;
        this.place = place;
        this.tests = tests;
        this.activity = activity;
        session = ofGoals.clone();
        OptionValues options = run.round.maven.of(project);
        group = options.get(Options.GROUP);
        classifier = new GoalClassifier(run.knownGoals, run.runner, place, options.get(Options.SAFE_GOALS));
    }

    void found(GoalRunner found) {
        goals = found;
    }

    boolean areFound() {
        return goals != null;
    }

    GoalRunner goals() {
        return requireNonNull(goals);
    }

    MojoExecution goal(int step) {
        return goals().all().get(step - 1);
    }

    /** A session for the scheduler's thread, which must not move the current project under a running goal. */
    MavenSession session() {
        session.setCurrentProject(project);
        return session;
    }

    @Override
    public int stepCount() {
        return areFound() ? 1 + goals().all().size() : 1;
    }

    @Override
    public synchronized StepKind kind(int step) {
        while (kinds.size() <= step) {
            kinds.add(kinds.isEmpty() ? classifier.first() : classifier.next(session(), goal(kinds.size())));
        }
        return kinds.get(step);
    }

    @Override
    public synchronized boolean holdsBackLaterModules() {
        return classifier.holdsBackLaterModules();
    }

    @Override
    public boolean isStopped() {
        return run.round.reactor.getReactorBuildStatus().isHaltedOrBlacklisted(project) || run.failed.contains(project);
    }

    @Override
    public Estimate estimate() {
        return tests.times.expected();
    }

    @Override
    public String group() {
        return group;
    }

    @Override
    public boolean countsAsTests(int step) {
        return kind(step) != StepKind.EARLY
                && step > 0
                && (SurefireSettings.runsTests(goal(step))
                        || Phases.isIntegration(goal(step).getLifecyclePhase()));
    }

    @Override
    public void released() {
        activity.built();
        place.handover.release();
    }

    @Override
    public Demand demand(int step) {
        return tests.demand(step);
    }

    @Override
    public @Nullable Backlog backlog() {
        return tests.backlog();
    }
}
