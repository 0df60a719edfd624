package dev.rune.maven.surefire;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.GoalNames;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Arguments;
import dev.rune.progress.Debugger;
import dev.rune.report.Execution;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What Rune needs to know of one execution of Surefire or Failsafe. */
public final class SurefireSettings {
    private static final String PLUGINS = "org.apache.maven.plugins:";

    /** The session's current project is the module, or the copy of it that the tests run in. */
    public final MavenSession session;

    public final MavenProject project;
    public final MojoExecution goal;
    public final GoalConfiguration configuration;

    public SurefireSettings(MavenSession session, MojoExecution goal) {
        this.session = session;
        this.goal = goal;
        project = session.getCurrentProject();
        configuration = new GoalConfiguration(session, goal);
    }

    /** Names an execution in history. */
    public static String keyOf(MojoExecution goal) {
        return (isFailsafe(goal) ? Execution.FAILSAFE_KEY : Execution.SUREFIRE_KEY) + goal.getExecutionId();
    }

    public static boolean runsTests(MojoExecution goal) {
        return isFailsafe(goal) || GoalNames.fullName(goal).equals(PLUGINS + "maven-surefire-plugin:test");
    }

    public static boolean isFailsafe(MojoExecution goal) {
        return GoalNames.fullName(goal).equals(PLUGINS + "maven-failsafe-plugin:integration-test");
    }

    public static boolean isFailsafeVerify(MojoExecution goal) {
        return GoalNames.fullName(goal).equals(PLUGINS + "maven-failsafe-plugin:verify");
    }

    public boolean isSkipped() {
        return Stream.of("skip", "skipTests", "skipExec", "skipITs").anyMatch(configuration::flag);
    }

    public boolean isAtLeast(String version) {
        return new ComparableVersion(goal.getVersion()).compareTo(new ComparableVersion(version)) >= 0;
    }

    public boolean isDebugged() {
        return !configuration.text("debugForkedProcess").isEmpty() || Debugger.awaitedBy(argLine());
    }

    /** The options with which Surefire's JVM would wait for a debugger, or else empty. */
    public String debugLine() {
        String line = configuration.text("debugForkedProcess");
        return line.equals("true")
                ? "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=localhost:5005"
                : line;
    }

    /** Returns argLine with the late properties filled in, as Surefire does just before it starts a JVM. */
    public String argLine() {
        return Pattern.compile("@\\{([^}]+)}")
                .matcher(configuration.text("argLine"))
                .replaceAll(late ->
                        Matcher.quoteReplacement(project.getProperties().getProperty(late.group(1), late.group())));
    }

    /** All the options that the user gives the test JVMs, also through the environment. */
    public String jvmOptions() {
        StringJoiner all = new StringJoiner(" ");
        for (String variable : Arguments.JVM_VARIABLES) {
            all.add(requireNonNullElse(MavenRuntime.variable(session, variable), ""));
            all.add(configuration.text("environmentVariables", variable));
        }
        return all.add(argLine()).toString();
    }

    public boolean reusesForks() {
        return configuration.flagOrTrue("reuseForks")
                && !configuration.text("forkMode").matches("(?i)always|pertest");
    }

    /** True if Surefire hands the classes to its JVMs one at a time. */
    public boolean isSplit() {
        return !reusesForks()
                || (!isDebugged() && !configuration.text("forkCount").matches("0*1?"))
                || configuration.text("forkMode").equalsIgnoreCase("perthread");
    }

    /** Returns the number of forks, which is at least 1. A bad count is left for Surefire to refuse. */
    public int forkCount() {
        String count = configuration.text(
                configuration.text("forkMode").equalsIgnoreCase("perthread") ? "threadCount" : "forkCount");
        int unit = count.endsWith("C") ? Runtime.getRuntime().availableProcessors() : 1;
        return count.matches("\\+?\\d{1,9}|\\d*\\.?\\d+C")
                ? Math.max(1, (int) (unit * Double.parseDouble(count.replace("C", ""))))
                : 1;
    }

    public boolean forks() {
        String forkCount = configuration.text("forkCount");
        return !forkCount.matches("0+(\\.0*)?C?")
                && !configuration.text("forkMode").matches("(?i)never|none");
    }

    /** True if Surefire would only say that there are no tests, which is not worth loading it for. */
    public boolean hasNothingToDo() {
        return !isFailsafe(goal)
                && !Files.exists(configuration.file("testClassesDirectory"))
                && !configuration.flag("failIfNoTests")
                && Stream.of("dependenciesToScan", "suiteXmlFiles", "test", "includesFile", "excludesFile")
                        .allMatch(parameter -> configuration.texts(parameter).isEmpty());
    }

    public Optional<String> obstacleToBatches() {
        if (ProjectsJacoco.overwrites(this)) {
            return Optional.of("JaCoCo has append=false");
        }
        if (configuration.number("skipAfterFailureCount") > 0) {
            return Optional.of("skipAfterFailureCount is set");
        }
        Set<String> names = new HashSet<>(configuration.entries("properties").keySet());
        configuration.items("properties").forEach(property -> names.add(property.text("name")));
        return names.contains("listener") || names.contains("reporter")
                ? Optional.of("its listeners would take each batch for a whole run")
                : Optional.empty();
    }

    /** True if the user has given Surefire fewer of the module's tests than a usual build has. */
    public boolean isFiltered() {
        return session.getUserProperties().stringPropertyNames().stream()
                        .anyMatch(name -> name.matches("groups|excludedGroups|(surefire|failsafe)\\.(in|ex)clude\\w+"))
                || !configuration.text("test").isEmpty()
                || configuration.flag("runLastFailed");
    }

    /** Describes the parameters that choose among the tests of a class, with their names and values. */
    public String filters() {
        return Stream.of("test", "groups", "excludedGroups", "includeJUnit5Engines", "excludeJUnit5Engines")
                .filter(parameter -> !configuration.texts(parameter).isEmpty())
                .map(parameter -> parameter + "=" + String.join(",", configuration.texts(parameter)))
                .collect(joining(" ", "[", "]"));
    }

    public List<Path> classPath() {
        return classPath(List.of(project.getBasedir()));
    }

    /** Returns the class path with relative elements resolved from both the JVM's folder and Maven's, as Surefire uses either. */
    public List<Path> possibleClassPath() {
        return classPath(List.of(
                new File(inFork(configuration.file("workingDirectory").toString(), 1)),
                new File("").getAbsoluteFile()));
    }

    private List<Path> classPath(List<File> starts) {
        List<Path> elements = new ArrayList<>(List.of(configuration.file("testClassesDirectory")));
        File packaged = project.getArtifact().getFile();
        if (!configuration.text("classesDirectory").isEmpty()) {
            elements.add(configuration.file("classesDirectory"));
        } else {
            // Failsafe tests the packaged jar, if there is one, in place of the classes.
            boolean isJar = packaged != null && packaged.getName().endsWith(".jar") && packaged.isFile();
            elements.add(
                    isJar
                            ? requireNonNull(packaged).toPath()
                            : Path.of(project.getBuild().getOutputDirectory()));
        }
        for (Artifact dependency : project.getArtifacts()) {
            if (dependency.getFile() != null && dependency.getArtifactHandler().isAddedToClasspath()) {
                elements.add(dependency.getFile().toPath());
            }
        }
        configuration.texts("additionalClasspathElements").stream()
                .flatMap(line -> Stream.of(line.split(",", -1)))
                .filter(element -> !element.isBlank())
                .flatMap(element -> starts.stream().flatMap(start -> entriesOf(start, element.strip())))
                .distinct()
                .forEach(elements::add);
        return elements;
    }

    /** Resolves an element of the class path. A last part of {@code *} stands for the folder's jars. */
    private static Stream<Path> entriesOf(File start, String element) {
        if (!element.endsWith("*")) {
            return Stream.of(start.toPath().resolve(element));
        }
        File folder = start.toPath()
                .resolve(element.substring(0, element.length() - 1))
                .toFile();
        return Stream.of(requireNonNullElse(folder.listFiles(), new File[0]))
                .filter(file -> file.getName().matches(".*\\.(jar|JAR)"))
                .map(File::toPath)
                .sorted();
    }

    public Path reportsFolder(int forkNumber) {
        return Path.of(inFork(configuration.file("reportsDirectory").toString(), forkNumber));
    }

    public static String inFork(String text, int forkNumber) {
        String number = Integer.toString(forkNumber);
        return text.replace("${surefire.forkNumber}", number).replace("${surefire.threadNumber}", number);
    }

    /** Returns the system properties that Surefire sets once its JVM has started. */
    public Map<String, String> systemProperties() throws IOException {
        Properties all = new Properties();
        if (Files.isRegularFile(configuration.file("systemPropertiesFile"))) {
            try (InputStream in = Files.newInputStream(configuration.file("systemPropertiesFile"))) {
                all.load(in);
            }
        }
        all.putAll(configuration.entries("systemPropertyVariables"));
        all.putAll(session.getUserProperties());
        Map<String, String> texts = new HashMap<>();
        all.forEach((name, value) -> texts.put(name.toString(), value.toString()));
        return texts;
    }

    public Map<String, String> environment() {
        Map<String, String> environment = MavenRuntime.environment(session);
        environment.putAll(configuration.entries("environmentVariables"));
        return environment;
    }

    public ReportSettings reports() {
        return new ReportSettings(this);
    }
}
