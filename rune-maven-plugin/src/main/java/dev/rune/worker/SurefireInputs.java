package dev.rune.worker;

import dev.rune.cache.ClassPathKey;
import dev.rune.cache.JvmKey;
import dev.rune.cache.Key;
import dev.rune.cache.Surroundings;
import dev.rune.caching.BuildCache;
import dev.rune.coverage.ModuleCoverage;
import dev.rune.maven.GoalConfiguration;
import dev.rune.option.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is known of an execution's tests before a JVM starts. */
final class SurefireInputs implements Key.Recipe {
    /** Properties and variables count only if a test reads them. The rest have no say in a clean pass. */
    private static final Set<String> UNKEYED = Set.of(
            "argLine",
            "systemPropertyVariables",
            "environmentVariables",
            "parallelMavenExecution",
            "testFailureIgnore",
            "rerunFailingTestsCount",
            "failOnFlakeCount");

    /** Surefire reads these in Maven's JVM, where nothing traces. */
    private static final List<String> FILE_PARAMETERS = List.of("includesFile", "excludesFile", "systemPropertiesFile");

    /** A JVM takes these from the machine, so Maven's has the same. */
    private static final List<String> MACHINE_PROPERTIES = List.of("os.version", "user.name", "user.home");

    private final ExecutionContext context;
    private final GoalConfiguration configuration;
    private final List<String> arguments;
    private final Map<String, String> environment;
    final Map<String, List<String>> parameters;
    final Path jdk;
    final ClassPathKey classPath;

    SurefireInputs(ExecutionContext context) throws IOException {
        this.context = context;
        configuration = context.settings.configuration();
        parameters = configuration.describe();
        arguments = Arguments.split(context.settings.argLine());
        environment = context.settings.environment(context.session);
        jdk = context.run.cache.jdk(context.session, configuration, configuration.text("jvm"));
        context.run.cache.checkLauncher(context.session, configuration, configuration.text("jvm"));
        classPath =
                context.run.cache.classPath(context.settings.possibleClassPath(context.session.getCurrentProject()));
    }

    Surroundings surroundings() throws IOException {
        Map<String, String> properties = JvmKey.unkeyedProperties(environment);
        MACHINE_PROPERTIES.forEach(name -> properties.put(name, System.getProperty(name, "")));
        for (String argument : arguments) {
            String[] property = argument.split("=", 2);
            if (argument.startsWith("-D") && property.length == 2) {
                properties.put(property[0].substring(2), property[1]);
            }
        }
        properties.putAll(context.settings.systemProperties(context.session));
        if (context.extras.coverage() != null) {
            properties.put(JvmExtras.COVERAGE_PROPERTY, "true");
        }
        return context.run.cache.surroundings(jdk, environment, properties);
    }

    @Override
    public void fill(Key key) throws IOException {
        BuildCache.putGoal(key, context.settings.goal(), parameters, UNKEYED);
        key.put("the execution", context.executionKey);
        context.choice.leftOut.forEach(name -> key.put("the classes left out", name));
        ModuleCoverage coverage = context.extras.coverage();
        if (coverage != null) {
            key.put("rune:coverage", coverage.scope());
        }
        // Which of two values wins depends on Surefire's version and settings.
        configuration.entries("systemPropertyVariables").forEach((name, value) -> {
            if (context.session.getUserProperties().containsKey(name)) {
                key.put("the parameter systemPropertyVariables", name + "=" + value);
            }
        });
        for (String parameter : FILE_PARAMETERS) {
            if (!configuration.text(parameter).isEmpty()) {
                key.putContent(configuration.file(parameter));
            }
        }
        JvmKey.putJdk(key, jdk);
        JvmKey.putStart(key, arguments, configuration.file("workingDirectory"), environment);
        classPath.putListing(key);
    }
}
