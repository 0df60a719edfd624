package dev.rune.reactor.overlap;

import static java.util.Objects.requireNonNullElseGet;

import dev.rune.history.RedoHistory;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.report.Dispatcher;
import dev.rune.schedule.Action;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Watches one module's steps that leave stock Maven's order, and at their turn says whether they must run again. */
public final class Overtaking {
    private final MavenProject project;
    private final ModulePlace place;
    private final Dispatcher dispatcher;
    private final RedoHistory history;
    private volatile @Nullable HeadStart overOtherModules;
    private volatile @Nullable HeadStart overOwnTests;

    public Overtaking(MavenProject project, ModulePlace place, Dispatcher dispatcher, RedoHistory history) {
        this.project = project;
        this.place = place;
        this.dispatcher = dispatcher;
        this.history = history;
    }

    /** Throws {@link NotYet} if the step's work would only have to be done again. */
    public void beforeStep(Action action, MojoExecution goal, GoalConfiguration configuration)
            throws IOException, NotYet {
        // A step of tests only prepares them, so it reads nothing that needs watching.
        boolean reads = !SurefireSettings.runsTests(goal);
        if (action.isAheadOfOtherModules && overOtherModules == null) {
            overOtherModules = HeadStart.overOtherModules(project, place.paths, place.upstream.open());
        }
        HeadStart first = overOtherModules;
        if (first != null && first.spoiledUpstream().isPresent()) {
            throw new NotYet();
        }
        if (first != null) {
            first.beforeStep(reads ? place.paths.readBeyondTheModule(goal, configuration) : List.of());
        }
        if (action.isAheadOfOwnTests) {
            HeadStart second = requireNonNullElseGet(overOwnTests, () -> HeadStart.overOwnTests(project, place.paths));
            overOwnTests = second;
            second.beforeStep(reads ? place.paths.packagedBy(goal, configuration) : List.of());
        }
    }

    /** Pauses the head start over other modules. Call when no step follows at once. */
    public void pause() {
        Optional.ofNullable(overOtherModules).ifPresent(HeadStart::pause);
    }

    public void testsBegin() {
        Optional.ofNullable(overOtherModules).ifPresent(HeadStart::ownTestsBegin);
    }

    /**
     * Returns true, having taken the steps back, if they must run again.
     *
     * @param doubtfulFailure true if one has failed, and might not have at its turn
     */
    public boolean review(Action action, boolean doubtfulFailure) throws IOException {
        boolean afterOwnTests = action.type == Action.Type.REVIEW_AFTER_OWN_TESTS;
        HeadStart start = afterOwnTests ? overOwnTests : overOtherModules;
        if (afterOwnTests) {
            overOwnTests = null;
        } else {
            overOtherModules = null;
        }
        if (start == null) {
            return doubtfulFailure;
        }
        Optional<String> change = start.findChange()
                .map(Path::toString)
                .or(() -> start.spoiledUpstream().map(other -> "the classes of " + other.getArtifactId()));
        if (change.isEmpty() && !doubtfulFailure) {
            return false;
        }
        if (change.isPresent()) {
            history.add(Modules.key(project));
            dispatcher.notice("Rune runs goals of " + project.getArtifactId()
                    + " again, as they ran ahead of a change to " + change.get() + ".");
        }
        place.handover.withdraw();
        start.undo();
        overOwnTests = null;
        return true;
    }

    /** Gives up a head start. Like any failure of a step that ran ahead, it has the step run again at its turn. */
    public static final class NotYet extends Exception {
        private static final long serialVersionUID = 1;

        public NotYet() {
            super("The module has to wait for its turn");
        }
    }
}
