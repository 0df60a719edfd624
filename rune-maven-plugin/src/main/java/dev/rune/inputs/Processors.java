package dev.rune.inputs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** The annotation processors that one compilation would run. A processor can read anything, so each must be known. */
final class Processors {
    private static final String LOMBOK = "lombok.";

    /** These processors read only sources, the class path and the output folder. Lombok also reads its configuration. */
    private static final List<String> KNOWN = List.of(
            LOMBOK,
            "org.mapstruct.ap.",
            "com.google.auto.value.",
            "com.google.auto.service.",
            "org.apache.logging.log4j.core.config.plugins.processor.",
            "org.eclipse.sisu.space.",
            "org.openjdk.jmh.generators.",
            "org.springframework.boot.autoconfigureprocessor.",
            "org.springframework.boot.configurationprocessor.");

    private static final String PROCESSORS = "META-INF/services/javax.annotation.processing.Processor";
    private static final String PLUGINS = "META-INF/services/com.sun.source.util.Plugin";

    private final List<Path> ownPath;
    private final Set<String> names = new TreeSet<>();

    Processors(BuildCache cache, MavenSession session, GoalConfiguration goal, List<Path> classPath)
            throws IOException {
        ownPath = resolve(cache, session, goal);
        boolean processes = !goal.text("proc").equals("none");
        Contents contents = cache.open().contents;
        for (Path element : ownPath.isEmpty() ? classPath : ownPath) {
            String declared = Files.isRegularFile(element)
                    ? contents.remembered("services", element, true, () -> servicesOfArchive(element))
                    : services(element);
            String[] processorsAndPlugins = declared.split("\0", -1);
            addNames(processes ? processorsAndPlugins[0] : "");
            addNames(processorsAndPlugins[1]);
        }
        goal.texts("annotationProcessors").forEach(named -> addNames(processes ? named : ""));
        for (String name : names) {
            if (KNOWN.stream().noneMatch(name::startsWith)) {
                throw new Uncacheable("Rune does not know what " + name + " reads");
            }
        }
    }

    boolean any() {
        return !names.isEmpty();
    }

    void putInto(Key key, List<Path> sourceRoots) throws IOException {
        for (Path element : ownPath) {
            key.put("the order of the processor path", element.toString());
            if (Files.isDirectory(element)) {
                key.putContent(element);
            } else {
                key.putArchive(element);
            }
        }
        if (names.stream().anyMatch(name -> name.startsWith(LOMBOK))) {
            for (Path root : sourceRoots) {
                putLombokConfiguration(key, root);
            }
        }
    }

    private static void putLombokConfiguration(Key key, Path sourceRoot) throws IOException {
        List<Path> files = new ArrayList<>();
        Contents.filesIn(sourceRoot).forEach(name -> files.add(sourceRoot.resolve(name)));
        for (Path folder = sourceRoot.getParent(); folder != null; folder = folder.getParent()) {
            files.add(folder.resolve("lombok.config"));
        }
        for (Path file : files) {
            if (file.endsWith("lombok.config") && Files.isRegularFile(file)) {
                if (Files.readAllLines(file, ISO_8859_1).stream()
                        .anyMatch(line -> line.strip().startsWith("import"))) {
                    throw new Uncacheable(file + " imports another file");
                }
                key.putContent(file);
            }
        }
    }

    private void addNames(String declared) {
        names.addAll(Arrays.asList(declared.replaceAll("#.*", "").split("[\\s,]+", -1)));
        names.remove("");
    }

    private static String servicesOfArchive(Path archive) throws IOException {
        StringBuilder both = new StringBuilder();
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (String service : List.of(PROCESSORS, PLUGINS)) {
                ZipEntry entry = zip.getEntry(service);
                both.append(
                                entry == null
                                        ? ""
                                        : new String(zip.getInputStream(entry).readAllBytes(), UTF_8))
                        .append('\0');
            }
        }
        return both.toString();
    }

    private static String services(Path folder) throws IOException {
        StringBuilder both = new StringBuilder();
        for (Path file : List.of(folder.resolve(PROCESSORS), folder.resolve(PLUGINS))) {
            both.append(Files.isRegularFile(file) ? Files.readString(file) : "").append('\0');
        }
        return both.toString();
    }

    /** Resolves annotationProcessorPaths as the compiler plugin does. Ignoring exclusions only adds files to the key. */
    private static List<Path> resolve(BuildCache cache, MavenSession session, GoalConfiguration goal)
            throws IOException {
        List<GoalConfiguration> paths = goal.items("annotationProcessorPaths");
        if (paths.isEmpty()) {
            return List.of();
        }
        MavenProject project = session.getCurrentProject();
        RepositorySystemSession repositories = session.getRepositorySession();
        List<Dependency> managed =
                requireNonNullElse(project.getDependencyManagement(), new DependencyManagement())
                        .getDependencies()
                        .stream()
                        .map(declared -> RepositoryUtils.toDependency(declared, repositories.getArtifactTypeRegistry()))
                        .collect(toList());
        CollectRequest request = new CollectRequest(
                paths.stream().map(path -> dependency(path, managed)).collect(toList()),
                goal.flag("annotationProcessorPathsUseDepMgmt") ? managed : List.of(),
                project.getRemoteProjectRepositories());
        try {
            return cache
                    .component(RepositorySystem.class)
                    .resolveDependencies(repositories, new DependencyRequest(request, null))
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact().getFile().toPath())
                    .collect(toList());
        } catch (DependencyResolutionException e) {
            throw new IOException("Cannot resolve annotationProcessorPaths", e);
        }
    }

    private static Dependency dependency(GoalConfiguration path, List<Dependency> managed) {
        String group = path.text("groupId");
        String name = path.text("artifactId");
        String version = !path.text("version").isEmpty()
                ? path.text("version")
                : managed.stream()
                        .map(Dependency::getArtifact)
                        .filter(known -> known.getGroupId().equals(group)
                                && known.getArtifactId().equals(name))
                        .map(known -> known.getVersion())
                        .findFirst()
                        .orElse("");
        String type = path.text("type").isEmpty() ? "jar" : path.text("type");
        return new Dependency(new DefaultArtifact(group, name, path.text("classifier"), type, version), "runtime");
    }
}
