package dev.rune.inputs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.rune.maven.GoalConfiguration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/**
 * Tells when {@code resources} or {@code testResources} would change nothing, so that Maven need not load their plugin.
 * Excludes and wildcards are not followed: every file that might be copied must be in place.
 */
final class CopiedResources {
    private static final long MAX_FILE_BYTES = 1 << 22;
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.-]+(/[\\w.-]+)*");

    /** With any of these parameters, the goal does more than copy the POM's resources. */
    private static final List<String> MUST_BE_UNSET =
            List.of("filters", "buildFilters", "mavenFilteringHints", "changeDetection");

    private final MavenProject project;
    private final MojoExecution goal;
    private final GoalConfiguration configuration;

    /** The session's current project is the module. */
    CopiedResources(MavenSession session, MojoExecution goal) {
        this.goal = goal;
        project = session.getCurrentProject();
        configuration = new GoalConfiguration(session, goal);
    }

    static boolean copies(MojoExecution goal) {
        return (goal.getGroupId() + ":" + goal.getArtifactId())
                        .equals("org.apache.maven.plugins:maven-resources-plugin")
                && goal.getGoal().matches("resources|testResources");
    }

    boolean areInPlace() {
        if (!onlyCopies()) {
            return false;
        }
        try {
            for (Resource resource :
                    goal.getGoal().equals("resources") ? project.getResources() : project.getTestResources()) {
                if (!isInPlace(resource, project.getBasedir().toPath(), configuration.file("outputDirectory"))) {
                    return false;
                }
            }
            return true;
        } catch (IOException | UncheckedIOException | InvalidPathException leftToThePlugin) {
            return false;
        }
    }

    private boolean onlyCopies() {
        return goal.getVersion().matches("2\\.[67]|3\\.[0-5]\\.\\d+")
                && goal.getPlugin().getDependencies().isEmpty()
                && MUST_BE_UNSET.stream()
                        .allMatch(name -> configuration.texts(name).isEmpty())
                && configuration.items("resources").isEmpty()
                && configuration.unevaluated("resources").isEmpty()
                && !configuration.flag("includeEmptyDirs")
                && !configuration.flag("fileNameFiltering");
    }

    static boolean isInPlace(Resource resource, Path basedir, Path output) throws IOException {
        Path source = basedir.resolve(requireNonNullElse(resource.getDirectory(), ""));
        if (Files.notExists(source)) {
            return true;
        }
        if (resource.isFiltering() || !Files.isDirectory(source, NOFOLLOW_LINKS) || !Files.isDirectory(output)) {
            return false;
        }
        Path target = output.resolve(requireNonNullElse(resource.getTargetPath(), ""));
        List<String> includes = resource.getIncludes();
        boolean named = !includes.isEmpty() && includes.stream().allMatch(PLAIN_NAME.asMatchPredicate());
        try (Stream<Path> files = named
                ? includes.stream().map(source::resolve).filter(file -> !Files.notExists(file, NOFOLLOW_LINKS))
                : Files.walk(source).filter(file -> !Files.isDirectory(file, NOFOLLOW_LINKS))) {
            for (Iterator<Path> each = files.iterator(); each.hasNext(); ) {
                Path file = each.next();
                if (!isCopy(file, target.resolve(source.relativize(file)))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isCopy(Path file, Path copy) throws IOException {
        return Files.isRegularFile(file, NOFOLLOW_LINKS)
                && Files.isRegularFile(copy, NOFOLLOW_LINKS)
                && Files.size(file) <= MAX_FILE_BYTES
                && Files.size(file) == Files.size(copy)
                && Files.getPosixFilePermissions(file).equals(Files.getPosixFilePermissions(copy))
                && Arrays.equals(Files.readAllBytes(file), Files.readAllBytes(copy));
    }
}
