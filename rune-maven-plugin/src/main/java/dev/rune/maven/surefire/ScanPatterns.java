package dev.rune.maven.surefire;

import static java.util.stream.Collectors.toList;

import dev.rune.maven.GoalConfiguration;
import dev.rune.option.SourceGlobs;
import dev.rune.provider.surefire.Reflect;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.plugin.BuildPluginManager;
import org.jspecify.annotations.Nullable;

/** Surefire's includes and excludes, matched by the project's own Surefire. */
public final class ScanPatterns {
    public static final List<String> SUREFIRE_DEFAULTS =
            List.of("**/Test*.java", "**/*Test.java", "**/*Tests.java", "**/*TestCase.java");
    public static final List<String> FAILSAFE_DEFAULTS = List.of("**/IT*.java", "**/*IT.java", "**/*ITCase.java");

    private static final List<String> NESTED_CLASSES = List.of("**/*$*");

    private final SurefireSettings settings;

    /** Surefire's class that matches patterns. It is null before Surefire 2.19, whose patterns are plain globs. */
    private final @Nullable Class<?> resolver;

    ScanPatterns(SurefireSettings settings, BuildPluginManager plugins) throws Exception {
        this.settings = settings;
        resolver = settings.isAtLeast("2.19")
                ? plugins.getPluginRealm(
                                settings.session,
                                settings.goal.getMojoDescriptor().getPluginDescriptor())
                        .loadClass("org.apache.maven.surefire." + (settings.isAtLeast("3.0.0-M5") ? "api." : "")
                                + "testset.TestListResolver")
                : null;
    }

    /** Tells the classes that Surefire's scan finds. */
    public Predicate<String> candidates() throws IOException {
        String test = settings.configuration.text("test");
        if (!test.isEmpty()) {
            return matching(List.of(test), List.of());
        }
        List<String> includes = patterns("includes");
        List<String> excludes = patterns("excludes");
        List<String> defaults = SurefireSettings.isFailsafe(settings.goal) ? FAILSAFE_DEFAULTS : SUREFIRE_DEFAULTS;
        if (!settings.isAtLeast("2.20")) {
            defaults = defaults.stream()
                    .filter(glob -> !glob.endsWith("Tests.java"))
                    .collect(toList());
        }
        return matching(includes.isEmpty() ? defaults : includes, excludes.isEmpty() ? NESTED_CLASSES : excludes);
    }

    /** What the user has excluded, in either list. */
    public List<String> exclusions() throws IOException {
        List<String> all = patterns("excludes");
        patterns("includes").stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(String::strip)
                .filter(pattern -> pattern.startsWith("!"))
                .forEach(pattern -> all.add(pattern.substring(1)));
        return all;
    }

    /** Returns a predicate for the class names that the patterns select. {@code includes} must not be empty. */
    public Predicate<String> matching(List<String> includes, List<String> excludes) {
        if (resolver == null) {
            return asGlobs(includes).and(asGlobs(excludes).negate());
        }
        try {
            Object patterns =
                    Reflect.create(resolver.getConstructor(Collection.class, Collection.class), includes, excludes);
            Method shouldRun = resolver.getMethod("shouldRun", String.class, String.class);
            return name -> Boolean.TRUE.equals(Reflect.invoke(
                    shouldRun, patterns, new Object[] {name.replace('.', '/') + ".class", null}));
        } catch (NoSuchMethodException e) {
            throw Reflect.unsupported("its patterns can't be asked", e);
        }
    }

    private static Predicate<String> asGlobs(List<String> patterns) {
        if (patterns.toString().contains("%regex")) {
            throw new IllegalArgumentException("Not every pattern is a glob: " + patterns);
        }
        SourceGlobs globs = new SourceGlobs(patterns.stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .map(glob -> glob.replaceFirst("#.*", "").strip())
                .collect(toList()));
        return name -> globs.matchesFile(name.replace('.', '/') + ".java");
    }

    private List<String> patterns(String parameter) throws IOException {
        GoalConfiguration configuration = settings.configuration;
        List<String> patterns = new ArrayList<>(configuration.texts(parameter));
        if (!configuration.text(parameter + "File").isEmpty()) {
            // The file is read as Surefire reads it, in the default charset and without comments.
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
