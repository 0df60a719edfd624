package dev.rune.worker;

import dev.rune.maven.GoalConfiguration;
import dev.rune.provider.surefire.Reflect;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;

/** Surefire's includes and excludes, matched by the project's own Surefire. */
final class ScanPatterns {
    static final List<String> SUREFIRE_DEFAULTS =
            List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");
    static final List<String> FAILSAFE_DEFAULTS = List.of("**/IT*.java", "**/*IT.java", "**/*ITCase.java");

    private static final List<String> NESTED_CLASSES = List.of("**/*$*");

    private final SurefireSettings settings;
    private final Constructor<?> resolver;
    private final Method shouldRun;

    /** Throws for a Surefire before 2.19. */
    ScanPatterns(MavenSession session, SurefireSettings settings, BuildPluginManager plugins) throws Exception {
        this.settings = settings;
        Class<?> type = plugins.getPluginRealm(
                        session, settings.goal().getMojoDescriptor().getPluginDescriptor())
                .loadClass("org.apache.maven.surefire." + (settings.isAtLeast("3.0.0-M5") ? "api." : "")
                        + "testset.TestListResolver");
        resolver = type.getConstructor(Collection.class, Collection.class);
        shouldRun = type.getMethod("shouldRun", String.class, String.class);
    }

    /** Tells the classes that Surefire's scan finds. */
    Predicate<String> candidates() throws IOException {
        String test = settings.configuration().text("test");
        if (!test.isEmpty()) {
            return matching(List.of(test), List.of());
        }
        List<String> includes = patterns("includes");
        List<String> excludes = patterns("excludes");
        List<String> defaults = SurefireSettings.isFailsafe(settings.goal()) ? FAILSAFE_DEFAULTS : SUREFIRE_DEFAULTS;
        return matching(includes.isEmpty() ? defaults : includes, excludes.isEmpty() ? NESTED_CLASSES : excludes);
    }

    /** What the user has excluded, in either list. */
    List<String> exclusions() throws IOException {
        List<String> all = patterns("excludes");
        patterns("includes").stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(String::strip)
                .filter(pattern -> pattern.startsWith("!"))
                .forEach(pattern -> all.add(pattern.substring(1)));
        return all;
    }

    /** There must be a pattern to include. */
    Predicate<String> matching(List<String> includes, List<String> excludes) {
        Object patterns = Reflect.create(resolver, includes, excludes);
        return name -> Boolean.TRUE.equals(Reflect.invoke(
                shouldRun, patterns, new Object[] {name.replace('.', '/') + ".class", null}));
    }

    private List<String> patterns(String parameter) throws IOException {
        GoalConfiguration configuration = settings.configuration();
        List<String> patterns = new ArrayList<>(configuration.texts(parameter));
        if (!configuration.text(parameter + "File").isEmpty()) {
            // As Surefire reads it.
            new String(Files.readAllBytes(configuration.file(parameter + "File")), Charset.defaultCharset())
                    .lines()
                    .filter(line -> !line.strip().startsWith("#"))
                    .forEach(patterns::add);
        }
        patterns.replaceAll(String::strip);
        patterns.removeIf(String::isEmpty);
        return patterns;
    }
}
