package dev.rune.kinds.colocated;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.Contents;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.OptionException;
import dev.rune.option.Options;
import dev.rune.option.SourceGlobs;
import dev.rune.report.files.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Tests that live beside main sources. The plugins that read main sources leave them out, and links make them test sources. */
public final class ColocatedTests {
    /** For each plugin, the parameter that leaves out sources. The compiler has another one for tests. */
    private static final Map<String, String> EXCLUDES = Map.of(
            "maven-compiler-plugin",
            "excludes",
            "maven-source-plugin",
            "excludes",
            "maven-javadoc-plugin",
            "sourceFileExcludes");

    private ColocatedTests() {}

    /** Edits the modules' effective POMs. Returns true if any has such tests. */
    public static boolean separate(MavenSession session) throws MavenExecutionException {
        MavenOptions options = new MavenOptions(session);
        try {
            List<MavenProject> modules = session.getProjects().stream()
                    .filter(project -> options.of(project).isChanged(Options.COLOCATED))
                    .collect(toList());
            if (modules.isEmpty()
                    || session.getProjects().stream()
                            .allMatch(project -> options.of(project).get(Options.SKIP))) {
                return false;
            }
            for (MavenProject project : modules) {
                List<String> globs = globsOf(session, project).forPlugins;
                EXCLUDES.forEach((plugin, parameter) -> exclude(project, plugin, parameter, globs));
                project.addTestCompileSourceRoot(linkFolder(project).toString());
            }
            return true;
        } catch (OptionException e) {
            throw new MavenExecutionException(e.getMessage(), (Throwable) null);
        }
    }

    /** Links the tests if the goal compiles tests. Links are made this late because {@code clean} removes them. */
    public static void linkBefore(MavenSession session, MojoExecution goal) throws IOException {
        MavenProject project = session.getCurrentProject();
        if (goal.getGoal().matches("testCompile|test-compile") && isSeparated(project)) {
            link(rootsOf(project), globsOf(session, project)::matchesFile, linkFolder(project));
        }
    }

    /** Finds a test among the main classes. An IDE may have compiled it there, or javac if main code uses it. */
    static Optional<String> testAmongMainClasses(MavenSession session, MavenProject project) throws IOException {
        if (!isSeparated(project)) {
            return Optional.empty();
        }
        SourceGlobs globs = globsOf(session, project);
        return Contents.filesIn(Path.of(project.getBuild().getOutputDirectory())).stream()
                .filter(file -> file.endsWith(".class")
                        && globs.matchesFile(
                                file.replace(File.separatorChar, '/').replaceFirst("class$", "java")))
                .findFirst();
    }

    /** Returns a source path without the tests, as Javadoc reads whole packages. It is empty if no module has such tests. */
    static Optional<String> sourcePathWithoutTests(MavenSession session, List<MavenProject> modules)
            throws IOException {
        if (modules.stream().noneMatch(ColocatedTests::isSeparated)) {
            return Optional.empty();
        }
        List<Path> roots = new ArrayList<>();
        for (MavenProject project : modules) {
            if (isSeparated(project)) {
                SourceGlobs globs = globsOf(session, project);
                roots.add(link(
                        rootsOf(project),
                        file -> !globs.matchesFile(file),
                        linkFolder(project).resolveSibling("documented")));
            } else {
                roots.addAll(rootsOf(project));
            }
        }
        return Optional.of(roots.stream().map(Path::toString).collect(joining(";")));
    }

    /** Links the wanted files into a folder. Unlike a copy, a link leads from an error message to the file to edit. */
    private static Path link(List<Path> roots, Predicate<String> wanted, Path links) throws IOException {
        Folders.remove(links);
        // A Java module gets copies, since javac follows a link and then finds the file outside the module.
        boolean modular = roots.stream().anyMatch(root -> Files.exists(root.resolve("module-info.java")));
        // Windows lets only administrators make links.
        boolean copies = modular || File.separatorChar == '\\';
        for (Path root : roots) {
            for (String file : Contents.filesIn(root)) {
                if (wanted.test(file.replace(File.separatorChar, '/'))) {
                    Files.createDirectories(requireNonNull(links.resolve(file).getParent()));
                    if (copies) {
                        Files.copy(root.resolve(file), links.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
                    } else {
                        Files.createSymbolicLink(links.resolve(file), root.resolve(file));
                    }
                }
            }
        }
        return links;
    }

    /** Returns the source roots, with those of a forked lifecycle, which has its own copy of the project. */
    private static List<Path> rootsOf(MavenProject project) {
        return Stream.of(project, project.getExecutionProject())
                .flatMap(copy -> copy.getCompileSourceRoots().stream())
                .map(root -> project.getBasedir().toPath().resolve(root).normalize())
                .distinct()
                .collect(toList());
    }

    private static boolean isSeparated(MavenProject project) {
        return project.getBasedir() != null
                && project.getTestCompileSourceRoots()
                        .contains(linkFolder(project).toString());
    }

    private static SourceGlobs globsOf(MavenSession session, MavenProject project) {
        return new SourceGlobs(new MavenOptions(session).of(project).get(Options.COLOCATED));
    }

    private static Path linkFolder(MavenProject project) {
        return Modules.buildFolder(project).resolve("rune").resolve("colocated");
    }

    /** Adds the globs to a plugin's executions, and to its own and managed configuration for goals on the command line. */
    private static void exclude(MavenProject project, String artifact, String parameter, List<String> globs) {
        if (project.getBuild().getPluginManagement() == null) {
            project.getBuild().setPluginManagement(new PluginManagement());
        }
        List<Plugin> plugins = Stream.concat(
                        project.getBuildPlugins().stream(), project.getPluginManagement().getPlugins().stream())
                .filter(plugin -> plugin.getArtifactId().equals(artifact))
                .collect(toList());
        if (plugins.isEmpty()) {
            Plugin managed = new Plugin();
            managed.setArtifactId(artifact);
            addTo(managed, parameter, globs);
            project.getPluginManagement().addPlugin(managed);
            project.getPluginManagement().flushPluginMap();
        }
        for (Plugin plugin : plugins) {
            addTo(plugin, parameter, globs);
            plugin.getExecutions().stream()
                    .filter(execution -> !execution.getGoals().stream().allMatch(goal -> goal.startsWith("test")))
                    .forEach(execution -> addTo(execution, parameter, globs));
        }
    }

    private static void addTo(ConfigurationContainer holder, String parameter, List<String> globs) {
        // The configuration is copied, since executions may share their plugin's elements.
        Xpp3Dom configuration = holder.getConfiguration() == null
                ? new Xpp3Dom("configuration")
                : new Xpp3Dom((Xpp3Dom) holder.getConfiguration());
        if (configuration.getChild(parameter) == null) {
            configuration.addChild(new Xpp3Dom(parameter));
        }
        Xpp3Dom list = configuration.getChild(parameter);
        List<String> items = new ArrayList<>(globs);
        // A list's text is turned into elements, since Maven reads the text only if the list has no elements.
        Stream.of(requireNonNullElse(list.getValue(), "").split(",", -1))
                .filter(item -> !item.isBlank())
                .forEach(items::add);
        list.setValue(null);
        for (String item : items) {
            Xpp3Dom exclude = new Xpp3Dom("exclude");
            exclude.setValue(item.strip());
            list.addChild(exclude);
        }
        holder.setConfiguration(configuration);
    }
}
