package dev.rune.reactor.overlap;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.Modules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** What a known goal may read and write, as far as the POM and the goal's configuration tell. */
final class ModulePaths {
    private static final Pattern PATH_LIKE = Pattern.compile("[^\\p{Cc}*?<>|\"]+");

    private static final Pattern OUTPUT_ELEMENT = Pattern.compile(
            "(?i).*output(Directory|File)|dest(File|Dir)|generated\\w*Directory|dependencyReducedPomLocation");

    private final MavenProject project;
    final Path basedir;
    private final Path buildFolder;
    private final ReactorFolders reactor;

    ModulePaths(MavenProject project, ReactorFolders reactor) {
        this.project = project;
        this.reactor = reactor;
        basedir = Modules.basedir(project);
        buildFolder = Modules.buildFolder(project);
    }

    /** True if a path is in another module's build folder, is outside this module and not there yet, or copies from all modules. */
    boolean mayReadOtherTestsOutput(GoalConfiguration goal) {
        List<Path> copied = copied(goal);
        return Stream.of(copied, sourceRoots(), systemJars(), inputs(goal))
                        .flatMap(List::stream)
                        .anyMatch(path -> !path.startsWith(buildFolder)
                                && (reactor.buildFolders.stream().anyMatch(path::startsWith)
                                        || (!path.startsWith(basedir) && !Files.exists(path))))
                || copied.stream().anyMatch(path -> !path.startsWith(basedir) && holdsBuildFolder(path));
    }

    /** True if a path is in this module's build folder, other than its classes, which are watched instead. */
    boolean mayReadOwnTestsOutput(GoalConfiguration goal) {
        return inputs(goal).stream()
                .anyMatch(path -> path.startsWith(buildFolder) && classFolders().noneMatch(path::startsWith));
    }

    /** True if a path is in a later module's build folder. Tests expect that folder as it is before its module begins. */
    boolean namesLaterBuildFolder(GoalConfiguration goal) {
        List<Path> later = reactor.buildFolders.subList(
                reactor.buildFolders.indexOf(buildFolder) + 1, reactor.buildFolders.size());
        return inputs(goal).stream().anyMatch(path -> later.stream().anyMatch(path::startsWith));
    }

    boolean writesOutside(GoalConfiguration goal) {
        return paths(goal, true).stream().anyMatch(path -> !path.startsWith(buildFolder));
    }

    /** True if the goal writes outside the module's build folder, or is given a path in a module beside this one. */
    boolean reachesOutside(GoalConfiguration goal) {
        List<Path> siblings = reactor.buildFolders.stream()
                .map(Path::getParent)
                .filter(folder -> folder != null && !basedir.startsWith(folder) && !folder.startsWith(basedir))
                .collect(toList());
        return writesOutside(goal)
                || inputs(goal).stream().anyMatch(path -> siblings.stream().anyMatch(path::startsWith));
    }

    /** Takes a snapshot of the module's files, except hidden ones, which other programs or goals like {@code flatten} write. */
    FolderSnapshot snapshotOfModule() throws IOException {
        Set<Path> skipped = new HashSet<>(reactor.owned);
        skipped.add(basedir.resolve("node_modules"));
        try (Stream<Path> entries = Files.list(basedir)) {
            entries.filter(entry -> String.valueOf(entry.getFileName()).startsWith("."))
                    .forEach(skipped::add);
        }
        skipped.add(basedir.resolve(".flattened-pom.xml"));
        return FolderSnapshot.of(List.of(basedir), skipped);
    }

    /** What a goal may read that {@link #snapshotOfModule} does not cover, whether it exists or not. */
    List<Path> readBeyondTheModule(MojoExecution goal, GoalConfiguration configuration) {
        List<Path> named = new ArrayList<>(inputs(configuration));
        // Any value may be a path, but a folder such as /tmp or the local repository holds far more than a goal reads.
        named.removeIf(path -> path.startsWith(buildFolder)
                || (Files.isDirectory(path) && (!path.startsWith(reactor.root) || holdsBuildFolder(path))));
        named.addAll(systemJars());
        if (goal.getArtifactId().equals("maven-resources-plugin")) {
            named.addAll(copied(configuration, goal.getGoal().equals("testResources")));
        } else if (goal.getArtifactId().equals("maven-compiler-plugin")) {
            named.addAll(sourceRoots(goal.getGoal().equals("testCompile")));
        } else {
            Stream.concat(copied(configuration).stream(), sourceRoots().stream())
                    .filter(path -> !path.startsWith(buildFolder))
                    .forEach(named::add);
        }
        named.removeIf(path -> isInModuleSnapshot(path) || isCompilersOutput(path));
        return named;
    }

    /** What a packaging goal puts into its artifact. */
    List<Path> packagedBy(MojoExecution goal, GoalConfiguration configuration) {
        boolean ofTests = goal.getGoal().contains("test");
        List<Path> inputs = new ArrayList<>(inputs(configuration));
        inputs.removeIf(path -> Files.isDirectory(path) && (!path.startsWith(reactor.root) || holdsBuildFolder(path)));
        if (goal.getArtifactId().equals("maven-source-plugin")) {
            inputs.addAll(sourceRoots(ofTests));
            inputs.addAll(copied(configuration, ofTests));
        } else {
            classFolders().skip(ofTests ? 1 : 0).findFirst().ifPresent(inputs::add);
            inputs.add(basedir.resolve("src/main/webapp"));
        }
        return inputs;
    }

    /** True for a path in the module's main sources or outside the module, where its own tests seldom write. */
    boolean isBeyondOwnTests(Path path) {
        return !path.startsWith(basedir)
                || path.startsWith(basedir.resolve("src/main"))
                || sourceRoots(false).stream().anyMatch(path::startsWith);
    }

    Set<Path> foldersOfModules() {
        return reactor.owned;
    }

    private boolean isInModuleSnapshot(Path path) {
        for (Path folder = path; folder != null && folder.startsWith(basedir); folder = folder.getParent()) {
            if (folder.equals(basedir)) {
                return true;
            }
            if (reactor.owned.contains(folder)
                    || String.valueOf(folder.getFileName()).startsWith(".")) {
                return false;
            }
        }
        return false;
    }

    /** True for the folders of generated sources, which the compiler fills although they may be among its source roots. */
    private boolean isCompilersOutput(Path path) {
        return path.startsWith(buildFolder) && (path.endsWith("annotations") || path.endsWith("test-annotations"));
    }

    private boolean holdsBuildFolder(Path path) {
        return reactor.buildFolders.stream().anyMatch(folder -> folder.startsWith(path));
    }

    private Stream<Path> classFolders() {
        return Stream.of(
                        project.getBuild().getOutputDirectory(),
                        project.getBuild().getTestOutputDirectory())
                .map(folder -> basedir.resolve(folder).normalize());
    }

    private List<Path> sourceRoots() {
        return Stream.concat(sourceRoots(false).stream(), sourceRoots(true).stream())
                .collect(toList());
    }

    private List<Path> sourceRoots(boolean ofTests) {
        return asPaths((ofTests ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots()).stream());
    }

    private List<Path> systemJars() {
        return asPaths(project.getDependencies().stream().map(Dependency::getSystemPath));
    }

    private List<Path> copied(GoalConfiguration goal) {
        return Stream.concat(copied(goal, false).stream(), copied(goal, true).stream())
                .collect(toList());
    }

    /** The resources of the POM and of the goal, and the files whose values are filtered into them. */
    private List<Path> copied(GoalConfiguration goal, boolean ofTests) {
        List<String> paths = new ArrayList<>(project.getBuild().getFilters());
        paths.addAll(goal.texts("filters"));
        for (Resource resource : ofTests ? project.getTestResources() : project.getResources()) {
            paths.addAll(included(resource.getDirectory(), resource.getIncludes()));
        }
        for (GoalConfiguration resource : goal.items("resources")) {
            paths.addAll(included(resource.text("directory"), resource.texts("includes")));
        }
        return asPaths(paths.stream());
    }

    /** Narrows a resource folder to its includes, since a folder such as {@code ..} is often named for one file in it. */
    private static List<String> included(@Nullable String folder, List<String> includes) {
        if (folder == null || folder.isEmpty()) {
            return List.of();
        }
        return includes.isEmpty()
                ? List.of(folder)
                : includes.stream()
                        .map(include -> folder + "/" + include.replaceFirst("[^/\\\\]*[*?%].*", ""))
                        .collect(toList());
    }

    /** Returns every value as a path, since nothing says which are paths, except the values that are named as outputs. */
    private List<Path> inputs(GoalConfiguration goal) {
        return paths(goal, false);
    }

    private List<Path> paths(GoalConfiguration goal, boolean outputs) {
        List<String> values = new ArrayList<>();
        goal.forEachWrittenValue((element, value) -> {
            if (OUTPUT_ELEMENT.matcher(element).matches() == outputs
                    && PATH_LIKE.matcher(value).matches()) {
                values.add(value);
            }
        });
        return asPaths(values.stream());
    }

    private List<Path> asPaths(Stream<String> texts) {
        List<Path> paths = new ArrayList<>();
        texts.filter(Objects::nonNull).forEach(text -> {
            try {
                paths.add(basedir.resolve(text).normalize());
            } catch (InvalidPathException notAPath) {
                // A value that is not a valid path names no file.
            }
        });
        return paths;
    }
}
