package dev.rune.reactor;

import dev.rune.maven.MavenLifecycle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Watches what one module's goals read ahead of tests that stock Maven would have run first. If those tests change it,
 * the goals may have made something else than under stock Maven, and the module fails.
 */
final class OvertakenInputs {
    private final MavenProject project;
    private final List<Watch> watches = new ArrayList<>();
    private final Set<Path> watched = new HashSet<>();

    OvertakenInputs(MavenProject project) {
        this.project = project;
    }

    /** Runs a goal that reads the given paths and writes to none that is watched. */
    synchronized void runReader(MojoExecution goal, Collection<Path> inputs, MavenLifecycle.GoalWork work)
            throws Exception {
        Watch watch = watch(goal, inputs);
        work.run();
        if (watch != null) {
            watch.changed = watch.snapshot.findTouched();
        }
    }

    /** Runs a goal that may itself change what is watched, as a formatter does. Those changes are its own. */
    synchronized void runWriter(MojoExecution goal, Collection<Path> inputs, MavenLifecycle.GoalWork work)
            throws Exception {
        List<Watch> earlier = List.copyOf(watches);
        for (Watch watch : earlier) {
            watch.compare();
        }
        work.run();
        for (Watch watch : earlier) {
            watch.snapshot = watch.snapshot.refreshed();
        }
        watch(goal, inputs);
    }

    /** Call when the overtaken tests have ended. */
    synchronized void check() throws IOException, LifecycleExecutionException {
        for (Watch watch : watches) {
            Optional<Path> changed = watch.compare();
            if (changed.isPresent()) {
                throw new LifecycleExecutionException(
                        watch.goal,
                        project,
                        new MojoFailureException(String.format(
                                "%s changed while tests were running, and this goal did not wait for them, so its result may"
                                        + " differ from stock Maven's. To make the module wait, add <rune.overlap>false</rune.overlap>"
                                        + " to the properties in %s.",
                                changed.get(), project.getFile())));
            }
        }
        watches.clear();
        watched.clear();
    }

    /** A path is watched from the first goal that reads it. */
    private @Nullable Watch watch(MojoExecution goal, Collection<Path> inputs) throws IOException {
        List<Path> fresh = new ArrayList<>(inputs);
        fresh.removeIf(path -> !watched.add(path));
        if (fresh.isEmpty()) {
            return null;
        }
        Watch watch = new Watch(goal, new FolderSnapshot(fresh));
        watches.add(watch);
        return watch;
    }

    private static final class Watch {
        private final MojoExecution goal;
        private FolderSnapshot snapshot;
        private Optional<Path> changed = Optional.empty();

        Watch(MojoExecution goal, FolderSnapshot snapshot) {
            this.goal = goal;
            this.snapshot = snapshot;
        }

        Optional<Path> compare() throws IOException {
            if (changed.isEmpty()) {
                changed = snapshot.findChanged();
            }
            return changed;
        }
    }
}
