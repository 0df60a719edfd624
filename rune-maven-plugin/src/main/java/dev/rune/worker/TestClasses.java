package dev.rune.worker;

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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;

/** One execution's compiled test classes, read in Maven's JVM. */
final class TestClasses implements Closeable {
    private static final Pattern KNOWN_ENGINE =
            Pattern.compile(".*/(junit-(jupiter|vintage|platform-suite)|testng)-engine[^/]*\\.jar!.*");

    final ClassFiles files;

    /** Sorted, so that the order of files counts for nothing. */
    final List<String> all;

    private final MavenSession session;
    private final SurefireSettings settings;
    private final BuildPluginManager plugins;
    private final URLClassLoader finder;

    TestClasses(MavenSession session, SurefireSettings settings, BuildPluginManager plugins) throws IOException {
        this.session = session;
        this.settings = settings;
        this.plugins = plugins;
        finder = ClassFiles.finderOf(settings.classPath(session.getCurrentProject()));
        files = new ClassFiles(finder);
        all = namesIn(settings.configuration().file("testClassesDirectory"));
    }

    /** Empty if this Surefire's patterns can't be asked. If they are wrong, Surefire will say so. */
    Optional<ScanPatterns> patterns() {
        try {
            ScanPatterns patterns = new ScanPatterns(session, settings, plugins);
            patterns.candidates();
            return Optional.of(patterns);
        } catch (Exception unknown) {
            return Optional.empty();
        }
    }

    /** Why tests may come from elsewhere than the classes that match the includes, or else empty. */
    String otherSource() {
        GoalConfiguration configuration = settings.configuration();
        return !configuration.texts("dependenciesToScan").isEmpty()
                ? "it has dependenciesToScan"
                : !configuration.texts("suiteXmlFiles").isEmpty() ? "a suite file chooses its tests" : "";
    }

    /** True if there is an engine whose tests' names don't follow from their annotations, such as Cucumber or Spock. */
    boolean hasUnknownEngine() throws IOException {
        return Collections.list(finder.findResources("META-INF/services/org.junit.platform.engine.TestEngine")).stream()
                .anyMatch(file -> !KNOWN_ENGINE.matcher(file.toString()).matches());
    }

    @Override
    public void close() throws IOException {
        finder.close();
    }

    static List<String> namesIn(Path folder) throws IOException {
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
