package dev.rune.inputs;

import dev.rune.addons.Attachment;
import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Surroundings;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is known of an execution's tests before a JVM starts. */
final class SurefireInputs implements Key.Recipe {
    /** These parameters are not keyed. Properties and variables count if a test reads them; the rest can't change a pass. */
    private static final Set<String> UNKEYED = Set.of(
            "argLine",
            "systemPropertyVariables",
            "environmentVariables",
            "parallelMavenExecution",
            "testFailureIgnore",
            "rerunFailingTestsCount",
            "failOnFlakeCount");

    /** These parameters name files that Surefire reads in Maven's JVM, where reads are not traced. */
    private static final List<String> FILE_PARAMETERS = List.of("includesFile", "excludesFile", "systemPropertiesFile");

    /** A JVM takes these properties from the machine, so a test JVM has the same values as Maven's. */
    private static final List<String> MACHINE_PROPERTIES = List.of("os.version", "user.name", "user.home");

    private final BuildCache cache;
    private final PlannedTests tests;
    private final GoalConfiguration configuration;
    private final List<String> arguments;
    private final Map<String, String> environment;
    final Map<String, List<String>> parameters;
    final Path jdk;
    final ClassPathKey classPath;

    SurefireInputs(BuildCache cache, PlannedTests tests) throws IOException {
        this.cache = cache;
        this.tests = tests;

        SurefireSettings settings = tests.settings;
        configuration = settings.configuration;
        parameters = configuration.describe();
        arguments = Arguments.split(settings.argLine());
        environment = settings.environment();
        jdk = cache.jdk(settings.session, configuration, configuration.text("jvm"));
        classPath = cache.classPath(settings.possibleClassPath());
    }

    Surroundings surroundings() throws IOException {
        Map<String, String> properties = JvmKey.unkeyedProperties(environment);
        MACHINE_PROPERTIES.forEach(name -> properties.put(name, System.getProperty(name, "")));
        List<String> all = new ArrayList<>(arguments);
        all.addAll(tests.attachments.jvmOptions(false));
        for (String argument : all) {
            String[] property = argument.split("=", 2);
            if (argument.startsWith("-D") && property.length == 2) {
                properties.put(property[0].substring(2), property[1]);
            }
        }
        properties.putAll(tests.settings.systemProperties());
        properties.putAll(tests.attachments.properties());
        return cache.surroundings(jdk, environment, properties);
    }

    @Override
    public void fill(Key key) throws IOException {
        BuildCache.putGoal(key, tests.settings.goal, parameters, UNKEYED);
        key.put("the execution", tests.spec.key);
        tests.plan.leftOut.forEach(name -> key.put("the classes left out", name));
        for (Attachment attachment : tests.attachments.all) {
            attachment.putInto(key);
        }
        // A property that -D also sets is keyed, as the winner depends on Surefire's version and settings.
        configuration.entries("systemPropertyVariables").forEach((name, value) -> {
            if (tests.settings.session.getUserProperties().containsKey(name)) {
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
