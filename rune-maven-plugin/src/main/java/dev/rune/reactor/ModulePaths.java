package dev.rune.reactor;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Tells from the paths that a known goal is given whether it may be reading what some test writes. */
final class ModulePaths {
    private static final Pattern PATH_LIKE = Pattern.compile("[^\\p{Cc}*?<>|\"]+");

    private final MavenProject project;
    private final Path basedir;
    private final Path buildFolder;
    private final List<Path> allBuildFolders;

    ModulePaths(MavenProject project, List<Path> allBuildFolders) {
        this.project = project;
        this.allBuildFolders = allBuildFolders;
        basedir = basedir(project);
        buildFolder = buildFolder(project);
    }

    static Path basedir(MavenProject project) {
        return project.getBasedir().toPath().toAbsolutePath().normalize();
    }

    static Path buildFolder(MavenProject project) {
        return basedir(project).resolve(project.getBuild().getDirectory()).normalize();
    }

    /** True if a path is in another module's build folder, or is outside this module and not there yet. */
    boolean mayReadOtherTestsOutput(GoalConfiguration goal) {
        return Stream.concat(sources(true), written(goal).stream())
                .anyMatch(path -> !path.startsWith(buildFolder)
                        && (allBuildFolders.stream().anyMatch(path::startsWith)
                                || (!path.startsWith(basedir) && !Files.exists(path))));
    }

    /** True if a path is in this module's build folder, other than its classes, which are watched instead. */
    boolean mayReadOwnTestsOutput(GoalConfiguration goal) {
        return written(goal).stream()
                .anyMatch(path ->
                        path.startsWith(buildFolder) && !path.startsWith(classes()) && !path.startsWith(testClasses()));
    }

    /** The folders of sources and resources, apart from generated ones. */
    List<Path> handWrittenSources(boolean withTests) {
        return sources(withTests).filter(this::holdsNoBuildOutput).collect(toList());
    }

    /** The existing files and folders that the goal's configuration names, apart from generated ones. */
    List<Path> configuredInputs(GoalConfiguration goal) {
        return written(goal).stream()
                .filter(path -> path.getNameCount() > 1 && Files.exists(path) && holdsNoBuildOutput(path))
                .collect(toList());
    }

    /** What a packaging goal puts into its artifact. */
    List<Path> packagedBy(MojoExecution goal) {
        boolean ofTests = goal.getGoal().contains("test");
        if (goal.getArtifactId().equals("maven-source-plugin")) {
            return handWrittenSources(ofTests);
        }
        return goal.getGoal().equals("war")
                ? List.of(classes(), basedir.resolve("src/main/webapp"))
                : List.of(ofTests ? testClasses() : classes());
    }

    private boolean holdsNoBuildOutput(Path path) {
        return allBuildFolders.stream().noneMatch(folder -> folder.startsWith(path) || path.startsWith(folder));
    }

    private Stream<Path> sources(boolean withTests) {
        List<String> folders = new ArrayList<>(project.getCompileSourceRoots());
        project.getResources().forEach(resource -> folders.add(resource.getDirectory()));
        if (withTests) {
            folders.addAll(project.getTestCompileSourceRoots());
            project.getTestResources().forEach(resource -> folders.add(resource.getDirectory()));
        }
        return folders.stream().filter(Objects::nonNull).flatMap(folder -> asPath(folder).stream());
    }

    /** Nothing says which values are paths, so all are taken as such, other than those named as outputs. */
    private List<Path> written(GoalConfiguration goal) {
        List<Path> paths = new ArrayList<>();
        goal.forEachWrittenValue((element, value) -> {
            if (!element.matches("(?i)output(Directory|File)|dest(File|Dir)")
                    && PATH_LIKE.matcher(value).matches()) {
                asPath(value).ifPresent(paths::add);
            }
        });
        return paths;
    }

    private Optional<Path> asPath(String text) {
        try {
            return Optional.of(basedir.resolve(text).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private Path classes() {
        return basedir.resolve(project.getBuild().getOutputDirectory()).normalize();
    }

    private Path testClasses() {
        return basedir.resolve(project.getBuild().getTestOutputDirectory()).normalize();
    }
}
