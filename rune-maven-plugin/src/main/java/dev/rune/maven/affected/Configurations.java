package dev.rune.maven.affected;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The configuration of a module's plugins, as its effective POM has it. */
final class Configurations {
    /** Splits a text into possible paths. The colon of a URL, or of a drive on Windows, does not split it. */
    private static final Pattern SEPARATOR =
            Pattern.compile("[\\s,;=\"']+|" + (File.separatorChar == '/' ? "" : "(?<!\\b[A-Za-z])") + ":(?!//)");

    private Configurations() {}

    /** Visits every element, at any depth. */
    static void visit(MavenProject project, Consumer<Xpp3Dom> visitor) {
        for (Plugin plugin : project.getBuildPlugins()) {
            visit(plugin.getConfiguration(), visitor);
            plugin.getExecutions().forEach(execution -> visit(execution.getConfiguration(), visitor));
        }
    }

    /** The texts that may be paths out of the module, whole or as a part of an option, a list, a URL or a glob. */
    static Set<String> pathsNamedBy(MavenProject project) {
        List<String> texts = new ArrayList<>(project.getCompileSourceRoots());
        texts.addAll(project.getTestCompileSourceRoots());
        texts.addAll(project.getBuild().getFilters());
        Stream.concat(project.getResources().stream(), project.getTestResources().stream())
                .forEach(resource -> texts.add(resource.getDirectory()));
        project.getProperties().values().forEach(value -> texts.add(value.toString()));
        visit(project, element -> texts.add(element.getValue()));
        String basedir = project.getBasedir().getAbsolutePath();
        return texts.stream()
                .filter(text -> text != null && (text.contains("/") || text.contains("\\")))
                // The module's own path is replaced before the split, since it may hold spaces.
                .map(text -> text.replace(basedir + File.separator, "./").replace('\\', '/'))
                .flatMap(text -> Stream.concat(Stream.of(text), SEPARATOR.splitAsStream(text)))
                .filter(text -> text.contains("../") || new File(text).isAbsolute())
                .map(text ->
                        text.contains("*") ? text.substring(0, text.lastIndexOf('/', text.indexOf('*')) + 1) : text)
                .collect(toSet());
    }

    private static void visit(@Nullable Object element, Consumer<Xpp3Dom> visitor) {
        if (element instanceof Xpp3Dom) {
            visitor.accept((Xpp3Dom) element);
            Stream.of(((Xpp3Dom) element).getChildren()).forEach(child -> visit(child, visitor));
        }
    }
}
