package dev.rune.reactor.overlap;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;

/**
 * Finds the scripts that a module's POM adds to its parent's. They may read what any earlier module has built, with no
 * dependency on it. An inherited script can't rely on that, since the first module runs it too.
 */
final class OwnScripts {
    private static final Map<String, String> PREFIXES = Map.of(
            "org.apache.maven.plugins:maven-antrun-plugin", "antrun",
            "org.codehaus.mojo:exec-maven-plugin", "exec",
            "org.codehaus.gmaven:groovy-maven-plugin", "groovy",
            "org.codehaus.gmavenplus:gmavenplus-plugin", "gplus");
    private static final Set<String> GOALS = Set.of("run", "exec", "java", "execute");

    private OwnScripts() {}

    /** True if the module has a script that is not among the safe goals. */
    static boolean anyIn(MavenProject project, Set<String> safeGoals) {
        return project.getBuildPlugins().stream()
                .filter(plugin -> PREFIXES.containsKey(plugin.getKey()))
                .anyMatch(plugin -> plugin.getExecutions().stream()
                        .filter(execution -> !isInherited(project, plugin, execution))
                        .map(PluginExecution::getGoals)
                        .flatMap(List::stream)
                        .anyMatch(goal -> GOALS.contains(goal)
                                && !KnownGoals.isDeclaredSafe(
                                        safeGoals, plugin.getKey(), PREFIXES.get(plugin.getKey()), goal)));
    }

    private static boolean isInherited(MavenProject project, Plugin plugin, PluginExecution execution) {
        Plugin ofParent = project.hasParent() ? project.getParent().getPlugin(plugin.getKey()) : null;
        return ofParent != null
                && ofParent.getExecutions().stream()
                        .anyMatch(other -> other.getId().equals(execution.getId()));
    }
}
