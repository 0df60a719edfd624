package dev.rune.extension.watch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;

/** What a goal has done to its module's model, which can be done again in a later build without the goal. */
final class GoalEffects {
    private final Map<Object, Object> properties;
    private final List<String> sourceRoots;
    private final List<String> testSourceRoots;
    private final List<Resource> resources;
    private final List<Resource> testResources;

    /** Takes the model as it is before the goal. */
    GoalEffects(MavenProject project) {
        properties = new HashMap<>(project.getProperties());
        sourceRoots = new ArrayList<>(project.getCompileSourceRoots());
        testSourceRoots = new ArrayList<>(project.getTestCompileSourceRoots());
        resources = new ArrayList<>(project.getResources());
        testResources = new ArrayList<>(project.getTestResources());
    }

    /** Returns what has been added to the model since. */
    GoalEffects until(MavenProject project) {
        GoalEffects added = new GoalEffects(project);
        added.properties.entrySet().removeAll(properties.entrySet());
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

    void repeatOn(MavenProject project) {
        project.getProperties().putAll(properties);
        sourceRoots.forEach(project::addCompileSourceRoot);
        testSourceRoots.forEach(project::addTestCompileSourceRoot);
        resources.forEach(resource -> project.addResource(resource.clone()));
        testResources.forEach(resource -> project.addTestResource(resource.clone()));
    }
}
