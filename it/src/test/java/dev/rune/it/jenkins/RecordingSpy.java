package dev.rune.it.jenkins;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.eventspy.AbstractEventSpy;
import org.apache.maven.execution.ExecutionEvent;
import org.apache.maven.execution.MavenExecutionResult;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.DependencyResolutionResult;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Runs in Maven's JVM, and prints what the spy of Jenkins' {@code withMaven} takes from each event. */
public final class RecordingSpy extends AbstractEventSpy {
    private final List<String> lines = new ArrayList<>();

    @Override
    public synchronized void onEvent(Object event) {
        if (event instanceof ExecutionEvent step && step.getProject() != null) {
            lines.add(step.getProject().getArtifactId() + " " + step.getType()
                    + (step.getMojoExecution() == null ? artifact(step) : goal(step)));
        } else if (event instanceof MavenExecutionResult result) {
            for (MavenProject project : result.getTopologicallySortedProjects()) {
                Object summary = result.getBuildSummary(project);
                lines.add(project.getArtifactId() + " "
                        + (summary == null ? "none" : summary.getClass().getSimpleName()));
            }
        } else if (event instanceof DependencyResolutionResult resolved
                && !resolved.getResolvedDependencies().isEmpty()) {
            String line = resolved.getDependencyGraph().getArtifact().getArtifactId() + " resolved";
            lines.remove(line);
            lines.add(line);
        }
    }

    /** Jenkins' spy too keeps its log only if it is closed. */
    @Override
    public synchronized void close() {
        lines.forEach(line -> System.out.println("spy " + line));
    }

    private static String artifact(ExecutionEvent step) {
        File file = step.getProject().getArtifact().getFile();
        return step.getType() == ExecutionEvent.Type.ProjectSucceeded && file != null ? " " + file.getName() : "";
    }

    /** Jenkins takes the folder as it is written, and parses every XML file in it. */
    private static String goal(ExecutionEvent step) {
        MojoExecution goal = step.getMojoExecution();
        String line = " "
                + String.join(
                        " ",
                        goal.getGroupId(),
                        goal.getArtifactId(),
                        goal.getGoal(),
                        goal.getExecutionId(),
                        goal.getLifecyclePhase());
        Xpp3Dom reports = goal.getConfiguration().getChild("reportsDirectory");
        if (reports == null || step.getType() == ExecutionEvent.Type.MojoStarted) {
            return line;
        }
        String written = reports.getValue() == null ? reports.getAttribute("default-value") : reports.getValue();
        File folder = new File(written.replace(
                "${project.build.directory}", step.getProject().getBuild().getDirectory()));
        return line + " " + written + " "
                + Stream.of(requireNonNullElse(folder.list(), new String[0]))
                        .filter(name -> name.endsWith(".xml"))
                        .sorted()
                        .toList();
    }
}
