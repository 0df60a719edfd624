package dev.rune.extension.watch;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/** What a goal has done to its module's model and to the session's properties, which can be done again in a later build without the goal. */
final class GoalEffects {
    private final List<Map<Object, Object>> properties;
    private final List<String> sourceRoots;
    private final List<String> testSourceRoots;
    private final List<Resource> resources;
    private final List<Resource> testResources;

    /** Takes the model as it is before the goal. */
    GoalEffects(MavenSession session) {
        MavenProject project = session.getCurrentProject();
        properties = propertiesOf(session).stream()
                .<Map<Object, Object>>map(HashMap::new)
                .collect(toList());
        sourceRoots = new ArrayList<>(project.getCompileSourceRoots());
        testSourceRoots = new ArrayList<>(project.getTestCompileSourceRoots());
        resources = new ArrayList<>(project.getResources());
        testResources = new ArrayList<>(project.getTestResources());
    }

    /** Returns what has been added to the model since. */
    GoalEffects until(MavenSession session) {
        GoalEffects added = new GoalEffects(session);
        for (int index = 0; index < properties.size(); index++) {
            added.properties
                    .get(index)
                    .entrySet()
                    .removeAll(properties.get(index).entrySet());
        }
        added.sourceRoots.removeAll(sourceRoots);
        added.testSourceRoots.removeAll(testSourceRoots);
        added.resources
                .subList(0, Math.min(resources.size(), added.resources.size()))
                .clear();
        added.testResources
                .subList(0, Math.min(testResources.size(), added.testResources.size()))
                .clear();
        return added;
    }

    boolean changesSession() {
        return properties.stream().skip(1).anyMatch(added -> !added.isEmpty());
    }

    private static List<Properties> propertiesOf(MavenSession session) {
        return List.of(
                session.getCurrentProject().getProperties(),
                session.getUserProperties(),
                session.getSystemProperties());
    }

    void repeatIn(MavenSession session) {
        MavenProject project = session.getCurrentProject();
        for (int index = 0; index < properties.size(); index++) {
            propertiesOf(session).get(index).putAll(properties.get(index));
        }
        sourceRoots.forEach(project::addCompileSourceRoot);
        testSourceRoots.forEach(project::addTestCompileSourceRoot);
        resources.forEach(resource -> project.addResource(resource.clone()));
        testResources.forEach(resource -> project.addTestResource(resource.clone()));
    }
}
