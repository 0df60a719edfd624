package dev.rune.inputs;

import dev.rune.addons.Attachment;
import dev.rune.addons.Attachments;
import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.JvmKey;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is known of an execution's tests before a JVM starts. */
public final class SurefireInputs {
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
    private final SurefireSettings settings;
    private final Attachments attachments;
    private final GoalConfiguration configuration;
    private final List<String> arguments;
    private final Map<String, String> environment;
    final Map<String, List<String>> parameters;
    private final Path jdk;
    public final ClassPathKey classPath;

    /** Throws {@link Uncacheable} if no record could show all that the tests depend on. */
    public SurefireInputs(BuildCache cache, SurefireSettings settings, Attachments attachments) throws IOException {
        this.cache = cache;
        this.settings = settings;
        this.attachments = attachments;
        for (Attachment attachment : attachments.all) {
            attachment.checkCacheable(false);
        }
        if (!settings.configuration.items("additionalClasspathDependencies").isEmpty()) {
            throw new Uncacheable("only Surefire knows the files of its additionalClasspathDependencies");
        }
        configuration = settings.configuration;
        parameters = configuration.describe();
        arguments = Arguments.split(settings.argLine());
        environment = settings.environment();
        jdk = cache.jdk(settings.session, configuration, configuration.text("jvm"));
        classPath = cache.classPath(settings.possibleClassPath());
    }

    /** Throws unless the tests' JVMs can be traced. */
    public void checkTraceable() throws IOException {
        JvmKey.checkSystem();
        JvmKey.checkTraceable(jdk);
    }

    public Surroundings surroundings() throws IOException {
        Map<String, String> properties = JvmKey.unkeyedProperties(environment);
        MACHINE_PROPERTIES.forEach(name -> properties.put(name, System.getProperty(name, "")));
        List<String> all = new ArrayList<>(arguments);
        all.addAll(attachments.jvmOptions(false));
        for (String argument : all) {
            String[] property = argument.split("=", 2);
            if (argument.startsWith("-D") && property.length == 2) {
                properties.put(property[0].substring(2), property[1]);
            }
        }
        properties.putAll(settings.systemProperties());
        properties.putAll(attachments.properties());
        return cache.surroundings(jdk, environment, properties);
    }

    /** Adds Surefire's parameters other than the given ones, and how it starts a JVM. */
    public void putSetUp(Key key, Set<String> leftOut) throws IOException {
        Set<String> unkeyed = new HashSet<>(UNKEYED);
        unkeyed.addAll(leftOut);
        BuildCache.putGoal(key, settings.goal, parameters, unkeyed);
        // A property that -D also sets is keyed, as the winner depends on Surefire's version and settings.
        configuration.entries("systemPropertyVariables").forEach((name, value) -> {
            if (settings.session.getUserProperties().containsKey(name)) {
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
    }
}
