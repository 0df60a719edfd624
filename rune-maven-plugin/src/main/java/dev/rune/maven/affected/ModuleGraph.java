package dev.rune.maven.affected;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Which modules use which. It has edges that Maven's own graph lacks, such as an imported BOM. */
public final class ModuleGraph {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^}]+)}");

    private final Map<String, List<MavenProject>> byArtifact;

    /** Maps each module to the modules whose POMs it inherits or imports. */
    private final Map<MavenProject, Set<MavenProject>> inherits = new HashMap<>();

    /** Maps each module to all the modules that it needs directly. */
    private final Map<MavenProject, Set<MavenProject>> uses = new HashMap<>();

    public ModuleGraph(List<MavenProject> projects) {
        byArtifact = projects.stream().collect(groupingBy(MavenProject::getArtifactId));
        Map<String, MavenProject> byBuildFolder = new HashMap<>();
        projects.forEach(
                project -> byBuildFolder.put(locate(project, project.getBuild().getDirectory()), project));
        for (MavenProject project : projects) {
            Set<MavenProject> poms = pomsOf(project);
            Set<MavenProject> all = new HashSet<>(poms);
            project.getDependencies().forEach(dependency -> add(dependency, all));
            project.getBuildExtensions()
                    .forEach(extension ->
                            add(extension.getGroupId(), extension.getArtifactId(), extension.getVersion(), all));
            for (Plugin plugin : project.getBuildPlugins()) {
                add(plugin.getGroupId(), plugin.getArtifactId(), plugin.getVersion(), all);
                plugin.getDependencies().forEach(dependency -> add(dependency, all));
            }
            // A plugin's configuration names modules too: annotation processors, and what is copied or unpacked.
            Configurations.visit(
                    project,
                    element -> add(
                            child(element, "groupId"), child(element, "artifactId"), child(element, "version"), all));
            // A module also needs any module from whose build folder it takes files.
            Configurations.pathsNamedBy(project).stream()
                    .flatMap(text -> Owners.outwards(locate(project, text)).stream())
                    .map(byBuildFolder::get)
                    .filter(Objects::nonNull)
                    .forEach(all::add);
            inherits.put(project, poms);
            uses.put(project, all);
        }
    }

    /** The modules, and all that they need. */
    public Set<MavenProject> upstreamOf(Set<MavenProject> modules) {
        return closure(modules, uses);
    }

    /** The modules, and all that need them. */
    Set<MavenProject> downstreamOf(Set<MavenProject> modules) {
        return closure(modules, reversed(uses));
    }

    /** The modules, and all that inherit or import their POMs. */
    Set<MavenProject> heirsOf(Set<MavenProject> modules) {
        return closure(modules, reversed(inherits));
    }

    /** Returns the modules whose POMs this one inherits or imports. Only a POM as written still has its imports. */
    private Set<MavenProject> pomsOf(MavenProject project) {
        Set<MavenProject> poms = new HashSet<>();
        for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
            add(pom.getGroupId(), pom.getArtifactId(), pom.getVersion(), poms);
            Model written = requireNonNullElse(pom.getOriginalModel(), pom.getModel());
            Stream.<ModelBase>concat(Stream.of(written), pom.getActiveProfiles().stream())
                    .map(ModelBase::getDependencyManagement)
                    .filter(Objects::nonNull)
                    .flatMap(management -> management.getDependencies().stream())
                    .filter(managed -> "import".equals(managed.getScope()))
                    .forEach(bom -> add(
                            evaluate(bom.getGroupId(), project),
                            evaluate(bom.getArtifactId(), project),
                            evaluate(bom.getVersion(), project),
                            poms));
        }
        return poms;
    }

    private void add(Dependency dependency, Set<MavenProject> found) {
        add(dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion(), found);
    }

    /** Adds the modules that match. A group or version that is absent, a range or an expression matches any. */
    private void add(
            @Nullable String group, @Nullable String artifact, @Nullable String version, Set<MavenProject> found) {
        if (artifact == null) {
            return;
        }
        Stream<MavenProject> named = isOpen(artifact)
                ? byArtifact.values().stream()
                        .flatMap(List::stream)
                        .filter(module -> module.getPackaging().matches("pom|bom"))
                : byArtifact.getOrDefault(artifact, List.of()).stream();
        named.filter(module -> isOpen(group) || module.getGroupId().equals(group))
                .filter(module -> isOpen(version) || module.getVersion().equals(version))
                .forEach(found::add);
    }

    /** Returns a text as an absolute path with slashes. A text that is not a path gives the module's folder. */
    private static String locate(MavenProject project, String text) {
        return Owners.locate(
                        project, project.getBasedir().toPath().toAbsolutePath().normalize(), text)
                .toString()
                .replace(File.separatorChar, '/');
    }

    private static boolean isOpen(@Nullable String coordinate) {
        return coordinate == null
                || coordinate.contains("${")
                || coordinate.startsWith("[")
                || coordinate.startsWith("(");
    }

    private static @Nullable String evaluate(@Nullable String text, MavenProject project) {
        return text == null
                ? null
                : EXPRESSION
                        .matcher(text)
                        .replaceAll(expression -> Matcher.quoteReplacement(
                                project.getProperties().getProperty(expression.group(1), expression.group())));
    }

    private static @Nullable String child(Xpp3Dom element, String name) {
        return element.getChild(name) == null ? null : element.getChild(name).getValue();
    }

    private static Map<MavenProject, Set<MavenProject>> reversed(Map<MavenProject, Set<MavenProject>> edges) {
        Map<MavenProject, Set<MavenProject>> back = new HashMap<>();
        edges.forEach((from, targets) -> targets.forEach(
                to -> back.computeIfAbsent(to, first -> new HashSet<>()).add(from)));
        return back;
    }

    private static Set<MavenProject> closure(Set<MavenProject> start, Map<MavenProject, Set<MavenProject>> edges) {
        Set<MavenProject> reached = new HashSet<>(start);
        Deque<MavenProject> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            edges.getOrDefault(open.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(open::add);
        }
        return reached;
    }
}
