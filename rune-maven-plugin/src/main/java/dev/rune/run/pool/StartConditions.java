package dev.rune.run.pool;

import dev.rune.trace.Access;
import dev.rune.option.Arguments;
import java.util.ArrayList;
import dev.rune.cache.key.FileStamp;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import dev.rune.maven.GoalConfiguration;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import dev.rune.option.Options;
import java.nio.file.Path;
import java.util.regex.Pattern;
import dev.rune.kinds.PlannedTests;
import java.util.stream.Stream;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.maven.Toolchains;
import static java.util.stream.Collectors.toList;

/** All that Surefire and a JVM read before the JVM asks for its ticket. While these are equal, a spare is as good as a new JVM. */
final class StartConditions {
    /** With any other option a JVM may read a file or run the project's code as it starts. */
    private static final Pattern PLAIN_OPTION = Pattern.compile("-X(ss|m[nsx])\\w+|-[ed]a|-XX:[+-]\\w+|-XX:\\w+=[\\w.]+"
            + "|--add-(opens|exports)(=.*)?|[\\w./]+=ALL-UNNAMED|-D(?!java\\.(system|security|util\\.logging)\\.)[^=]+(=[^/\\\\]*)?");

    private static final List<String> FILE_PARAMETERS =
            List.of("includesFile", "excludesFile", "systemPropertiesFile", "dependenciesToScan", "additionalClasspathDependencies");

    /** A jar that is younger than this could change again without a new stamp. */
    private static final long TICK_MILLIS = 20;

    private StartConditions() {}

    /** Returns empty where the conditions can't be known, and so no JVM may start ahead. */
    static Optional<List<Object>> of(PlannedTests tests, Toolchains toolchains) throws IOException {
        SurefireSettings settings = tests.settings;
        GoalConfiguration configuration = settings.configuration;
        Path testClasses = configuration.file("testClassesDirectory");
        List<Path> classPath = settings.possibleClassPath();
        if (settings.isSplit()
                || settings.isDebugged()
                || !Files.isDirectory(testClasses)
                || !configuration.file("workingDirectory").equals(settings.project.getBasedir().toPath())
                || !FILE_PARAMETERS.stream().allMatch(name -> configuration.texts(name).isEmpty())
                || !Arguments.split(settings.jvmOptions()).stream().allMatch(PLAIN_OPTION.asMatchPredicate())
                // A JVM reads the packages of its module path as it starts.
                || classPath.stream().limit(2).anyMatch(own -> Files.exists(own.resolve("module-info.class")))) {
            return Optional.empty();
        }
        List<Object> all = new ArrayList<>(List.of(
                configuration.describe(),
                settings.argLine(),
                settings.systemProperties(),
                settings.environment(),
                toolchains.jdk(settings.session, configuration, configuration.text("jvm")),
                tests.attachments.jvmOptions(false),
                tests.attachments.properties(),
                tests.spec.options.get(Options.TEST_TIMEOUT),
                tests.spec.options.get(Options.TIMEOUT),
                tests.spec.options.get(Options.SLOW),
                classesInSurefiresOrder(testClasses),
                classPath));
        for (Path element : classPath) {
            Optional<String> state = Files.isRegularFile(element)
                    ? new FileStamp(element).ifSettled(System.currentTimeMillis(), TICK_MILLIS)
                    : Optional.of(Access.stamp(element.toString()));
            if (state.isEmpty()) {
                return Optional.empty();
            }
            all.add(state.get());
        }
        return Optional.of(all);
    }

    private static List<Path> classesInSurefiresOrder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().endsWith(".class")).collect(toList());
        }
    }
}
