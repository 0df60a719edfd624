package dev.rune.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.cache.Payload;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Where one execution of the compiler writes, and which of the files there are its own. */
final class CompilerFolders {
    private static final String OTHER_RELEASES = "META-INF/versions/";

    /** These plugins put no other class into an output folder than the project's own, unless they are given other folders. */
    private static final Pattern WRITES_NO_CLASS = Pattern.compile(
            "maven-(clean|resources|compiler|surefire|failsafe|jar|war|install|deploy|site|source|javadoc|enforcer|checkstyle|gpg|release)-plugin"
                    + "|(jacoco|spotless|build-helper|animal-sniffer|spring-boot|spring-javaformat|rune)-maven-plugin");

    final Path classes;
    final Path generated;
    private final Path status;

    /** The files that this execution of the compiler wrote in an earlier build. */
    private final Set<Path> previous = new TreeSet<>();

    /** The files in the classes folder that are not the compiler's, by their path from that folder. */
    private final Set<String> foreign = new TreeSet<>();

    /** Throws if a class is there that is neither the compiler's nor a resource. */
    CompilerFolders(MavenSession session, MojoExecution goal, GoalConfiguration configuration, List<Path> sourceRoots)
            throws IOException {
        MavenProject project = session.getCurrentProject();
        boolean ofTests = CompileWork.compilesTests(goal);
        Path buildFolder = Modules.buildFolder(project);
        classes = classesOf(configuration);
        generated = configuration
                .file(ofTests ? "generatedTestSourcesDirectory" : "generatedSourcesDirectory")
                .normalize();
        status = buildFolder.resolve(
                "maven-status/maven-compiler-plugin/" + goal.getGoal() + "/" + goal.getExecutionId());
        if (Stream.of(classes, generated)
                        .anyMatch(folder -> !folder.startsWith(buildFolder) || folder.equals(buildFolder))
                || classes.startsWith(generated)
                || sourceRoots.stream().anyMatch(root -> root.startsWith(generated) && !root.equals(generated))) {
            throw new Uncacheable("it has no folders of its own under " + buildFolder);
        }
        long buildStarted = session.getRequest().getStartTime().toInstant().toEpochMilli();
        boolean isOnlyWriter = project.getBuildPlugins().stream().allMatch(CompilerFolders::writesNoClass);
        sortClasses(
                sourceRoots, ofTests ? project.getTestResources() : project.getResources(), buildStarted, isOnlyWriter);
        for (Path file : filesIn(generated)) {
            if (Files.getLastModifiedTime(file).toMillis() >= buildStarted) {
                throw new Uncacheable("another goal has written " + file);
            }
            previous.add(file);
        }
        previous.addAll(filesIn(status));
        Path realBuildFolder = buildFolder.toFile().getCanonicalFile().toPath();
        for (Path folder : previous.stream().map(Path::getParent).collect(toSet())) {
            if (!folder.toRealPath().equals(realBuildFolder.resolve(buildFolder.relativize(folder)))) {
                throw new Uncacheable(folder + " is behind a link");
            }
        }
    }

    static Path classesOf(GoalConfiguration compiler) {
        Path folder = compiler.file("outputDirectory").normalize();
        return compiler.flag("multiReleaseOutput") ? folder.resolve(OTHER_RELEASES + compiler.text("release")) : folder;
    }

    boolean isForOtherRelease() {
        return requireNonNull(classes.getParent()).endsWith(OTHER_RELEASES);
    }

    /** True if another execution's classes can't be told from this one's. Those for another release can. */
    boolean overlaps(Path other) {
        return (other.startsWith(classes) && !other.startsWith(classes.resolve(OTHER_RELEASES)))
                || (classes.startsWith(other) && !classes.startsWith(other.resolve(OTHER_RELEASES)));
    }

    private static boolean writesNoClass(Plugin plugin) {
        return WRITES_NO_CLASS.matcher(plugin.getArtifactId()).matches()
                && plugin.getExecutions().stream()
                        .filter(execution -> plugin.getArtifactId().matches("maven-(resources|compiler)-plugin"))
                        .map(execution -> (Xpp3Dom) execution.getConfiguration())
                        .filter(Objects::nonNull)
                        .noneMatch(own -> own.getChild("outputDirectory") != null || own.getChild("resources") != null);
    }

    private void sortClasses(List<Path> sourceRoots, List<Resource> resources, long buildStarted, boolean isOnlyWriter)
            throws IOException {
        Set<String> created = Files.isRegularFile(createdList())
                ? Set.copyOf(Arrays.asList(new String(Files.readAllBytes(createdList()), UTF_8).split("\\R", -1)))
                : Set.of();
        for (String name : Contents.filesIn(classes)) {
            Path file = classes.resolve(name);
            boolean isClass = name.endsWith(".class") && !name.startsWith(OTHER_RELEASES);
            String source = name.replaceFirst("(\\$[^/]*)?\\.class$", ".java");
            boolean isResource = isClass && resources.stream().anyMatch(resource -> isCopyOf(resource, name));
            // Not every build leaves a list of created files, and an IDE leaves none, so an old class may count too.
            if (created.contains(name)
                    || (isClass
                            && Files.getLastModifiedTime(file).toMillis() < buildStarted
                            && ((isOnlyWriter && !isResource)
                                    || sourceRoots.stream().anyMatch(root -> Files.exists(root.resolve(source)))))) {
                previous.add(file);
            } else if (isClass && !isResource) {
                throw new Uncacheable(file + " is not known to be its own");
            } else {
                foreign.add(name);
            }
        }
    }

    private static boolean isCopyOf(Resource resource, String name) {
        Path target = Path.of(requireNonNullElse(resource.getTargetPath(), "")).normalize();
        // A target that is not below the folder could put a file anywhere in it.
        return target.isAbsolute()
                || target.startsWith("..")
                || (name.startsWith(target.toString())
                        && new File(
                                        resource.getDirectory(),
                                        name.substring(target.toString().length()))
                                .exists());
    }

    /** Adds the foreign files to the key, because the compiler has its output folder on its class path. */
    void putForeign(Key key, Predicate<String> wanted) throws IOException {
        for (String name : foreign) {
            if (wanted.test(name) && !name.startsWith(OTHER_RELEASES)) {
                key.putContent(classes.resolve(name));
            }
        }
    }

    /** Moves those of the files that are classes to another folder. Returns false, having moved none, unless all are the compiler's. */
    boolean moveClasses(Set<Path> files, Path target) throws IOException {
        if (!previous.containsAll(files)) {
            return false;
        }
        Set<Path> folders = new HashSet<>();
        for (Path file : files) {
            if (file.startsWith(classes)) {
                Path moved = target.resolve(classes.relativize(file));
                if (folders.add(requireNonNull(moved.getParent()))) {
                    Files.createDirectories(moved.getParent());
                }
                Files.move(file, moved);
            }
        }
        return true;
    }

    /** Leaves the folders as a clean build has them before this goal. */
    void clear() throws IOException {
        for (Path file : previous) {
            Files.deleteIfExists(file);
            Path folder = file.getParent();
            while (folder != null
                    && !folder.equals(classes)
                    && !folder.equals(generated)
                    && !folder.equals(status)
                    && folder.toFile().delete()) {
                folder = folder.getParent();
            }
        }
    }

    /** Rewrites all files if any differs, and otherwise none, since later goals tell a change by the files' times. */
    void restore(Payload payload) throws IOException {
        Set<Path> stored = payload.files;
        if (!payload.isInPlace() || !stored.containsAll(previous)) {
            clear();
            previous.addAll(stored);
            payload.restore();
        }
    }

    /** Returns what a compilation has written, and completes the list by which Maven removes stale classes. */
    List<Path> collect() throws IOException {
        Set<String> made = Contents.filesIn(classes);
        made.removeAll(foreign);
        Files.write(Files.createDirectories(status).resolve(createdList().getFileName()), made, UTF_8);
        List<Path> all = new ArrayList<>();
        Stream.of(classes, generated).filter(Files::isDirectory).forEach(all::add);
        made.forEach(name -> all.add(classes.resolve(name)));
        all.addAll(filesIn(generated));
        all.addAll(filesIn(status));
        return all;
    }

    private Path createdList() {
        return status.resolve("createdFiles.lst");
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        return Contents.filesIn(folder).stream().map(folder::resolve).collect(toList());
    }
}
