package dev.rune.affected;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The configuration of a module's plugins, as its effective POM has it. */
final class Configurations {
    private Configurations() {}

    /** Visits every element, at any depth. */
    static void visit(MavenProject project, Consumer<Xpp3Dom> visitor) {
        for (Plugin plugin : project.getBuildPlugins()) {
            visit(plugin.getConfiguration(), visitor);
            plugin.getExecutions().forEach(execution -> visit(execution.getConfiguration(), visitor));
        }
    }

    private static void visit(@Nullable Object element, Consumer<Xpp3Dom> visitor) {
        if (element instanceof Xpp3Dom) {
            visitor.accept((Xpp3Dom) element);
            Stream.of(((Xpp3Dom) element).getChildren()).forEach(child -> visit(child, visitor));
        }
    }
}
