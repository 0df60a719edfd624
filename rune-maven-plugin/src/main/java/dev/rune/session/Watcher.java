package dev.rune.session;

import dev.rune.maven.MavenLifecycle;
import dev.rune.report.Reporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.internal.ProjectBuildList;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What a watch does in one of its builds. Outside a watch, the defaults leave the build as it is. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    /** Returns the reporters that take the place of the console and the event stream. */
    default List<Reporter> reporters() {
        return List.of();
    }

    /** Returns the folder that the build's temporary one is to be made in. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** Called when the round has been made. Returns the modules to build. */
    default ProjectBuildList begin(Round round, ProjectBuildList projects) throws IOException {
        return projects;
    }

    /** Called when a module's goals are known. In each session given to a watcher, the current project is the module. */
    default void planned(MavenSession session, List<MojoExecution> goals) {}

    /** Returns true if the goal is not to run, and the project has what the goal would have done to it. */
    default boolean standsIn(MavenSession session, MojoExecution goal) {
        return false;
    }

    /** Runs a goal that runs no tests. */
    default void run(MavenSession session, MojoExecution goal, MavenLifecycle.GoalWork work) throws Exception {
        work.run();
    }

    /** Called when what a module's goals did too early has been taken back. */
    default void undone(MavenProject project) {}

    default void moduleSucceeded(MavenProject project) {}

    /** Returns the file to which traced JVMs are to add each path that they change. */
    default Optional<Path> listOfWrites() {
        return Optional.empty();
    }

    default void untracedTestsRun() {}

    /** Called if something else has removed classes while they were compiled. */
    default void classesWereLost(MavenProject project) {}

    /** Takes the files that tests have read and not written. */
    default void testsRead(Set<Path> files) {}
}
