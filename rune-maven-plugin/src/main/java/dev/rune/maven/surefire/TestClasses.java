package dev.rune.maven.surefire;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.scan.ClassFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.project.MavenProject;

/** One execution's compiled test classes, read in Maven's JVM. */
public final class TestClasses implements Closeable {
    private static final Pattern KNOWN_ENGINE =
            Pattern.compile(".*/(junit-(jupiter|vintage|platform-suite)|testng)-engine[^/]*\\.jar!.*");

    public final MavenProject project;
    public final Path folder;
    public final ClassFiles files;

    /** The names of all classes in the folder, sorted so that the file system's order does not matter. */
    public final List<String> all;

    private final SurefireSettings settings;
    private final BuildPluginManager plugins;
    private final URLClassLoader finder;

    public TestClasses(SurefireSettings settings, BuildPluginManager plugins) throws IOException {
        this.settings = settings;
        this.plugins = plugins;
        finder = ClassFiles.finderOf(settings.classPath());
        files = new ClassFiles(finder);
        project = settings.project;
        folder = settings.configuration.file("testClassesDirectory");
        all = namesIn(folder);
    }

    /** Returns the includes and excludes, or empty if they can't be read. Surefire itself reports bad patterns. */
    public Optional<ScanPatterns> patterns() {
        try {
            ScanPatterns patterns = new ScanPatterns(settings, plugins);
            patterns.candidates();
            return Optional.of(patterns);
        } catch (Exception unknown) {
            return Optional.empty();
        }
    }

    /** Tells the classes that {@code -Dtest} asks for, which are all if it is not given. */
    public Predicate<String> askedFor() {
        String pattern = settings.configuration.text("test");
        Optional<ScanPatterns> patterns = pattern.isEmpty() ? Optional.empty() : patterns();
        return patterns.isEmpty() ? name -> true : patterns.get().matching(List.of(pattern), List.of());
    }

    /** Why tests may come from elsewhere than the classes that match the includes, or else empty. */
    public String otherSource() {
        GoalConfiguration configuration = settings.configuration;
        return !configuration.texts("dependenciesToScan").isEmpty()
                ? "it has dependenciesToScan"
                : !configuration.texts("suiteXmlFiles").isEmpty() ? "a suite file chooses its tests" : "";
    }

    /** True if there is an engine whose tests' names don't follow from their annotations, such as Cucumber or Spock. */
    public boolean hasUnknownEngine() throws IOException {
        return Collections.list(finder.findResources("META-INF/services/org.junit.platform.engine.TestEngine")).stream()
                .anyMatch(file -> !KNOWN_ENGINE.matcher(file.toString()).matches());
    }

    @Override
    public void close() throws IOException {
        finder.close();
    }

    public static List<String> namesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return paths.map(file -> folder.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> name.substring(0, name.length() - ".class".length()))
                    .sorted()
                    .collect(toList());
        }
    }
}
