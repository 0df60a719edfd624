package dev.rune.kinds.colocated;

import dev.rune.maven.Internals;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** Shows co-located tests to the compiler of tests, and keeps them out of Javadoc and the jar, under any builder. */
@Named("rune-colocated")
@Singleton
public final class ColocatedHook implements MojoExecutionListener {
    @Override
    public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
        try {
            ColocatedTests.linkBefore(event.getSession(), event.getExecution());
            if (event.getExecution().getArtifactId().equals("maven-javadoc-plugin")
                    && !event.getExecution().getGoal().matches(".*(test|fix).*")) {
                hideFromJavadoc(event);
            }
            if (event.getExecution().getArtifactId().matches("maven-[jw]ar-plugin")
                    && event.getExecution().getGoal().matches("[jw]ar")) {
                checkNoTestIsPackaged(event);
            }
        } catch (IOException | IllegalAccessException e) {
            throw new MojoExecutionException("Rune cannot link the co-located tests (rune.colocated): " + e, e);
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {}

    private static void checkNoTestIsPackaged(MojoExecutionEvent event) throws IOException, MojoExecutionException {
        Optional<String> test = ColocatedTests.testAmongMainClasses(event.getSession(), event.getProject());
        if (test.isPresent()) {
            throw new MojoExecutionException(
                    test.get() + " is among the main classes, although rune.colocated makes it a test."
                            + " If an IDE has compiled it there, build with clean. If main code uses it, narrow the globs.");
        }
    }

    /** Gives Javadoc a source path without the tests, unless the user has set one. */
    private static void hideFromJavadoc(MojoExecutionEvent event) throws IOException, IllegalAccessException {
        Field sourcePath = Internals.field(event.getMojo(), "sourcepath").orElse(null);
        if (sourcePath != null && sourcePath.get(event.getMojo()) == null) {
            List<MavenProject> modules = event.getExecution().getGoal().startsWith("aggregate")
                    ? event.getSession().getProjects()
                    : List.of(event.getProject());
            sourcePath.set(
                    event.getMojo(),
                    ColocatedTests.sourcePathWithoutTests(event.getSession(), modules)
                            .orElse(null));
        }
    }
}
