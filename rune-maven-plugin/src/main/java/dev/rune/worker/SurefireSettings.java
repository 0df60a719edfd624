package dev.rune.worker;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.progress.Debugger;
import dev.rune.report.ReportNaming;
import dev.rune.report.SuiteXml;
import dev.rune.report.SurefireReports;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** What Rune needs to know of one execution of Surefire or Failsafe. Their versions' differences are kept here. */
public final class SurefireSettings {
    static final String FAILSAFE_KEY = "failsafe@";

    private static final String PLUGINS = "org.apache.maven.plugins:";
    private static final String XML_REPORTER = "statelessTestsetReporter";

    private final MojoExecution goal;
    private final GoalConfiguration configuration;
    private final Properties properties;
    private final boolean narrowedByUser;

    public SurefireSettings(MavenSession session, MojoExecution goal) {
        this.goal = goal;
        configuration = new GoalConfiguration(session, goal);
        properties = session.getCurrentProject().getProperties();
        OptionValues options = new MavenOptions(session).ofBuild();
        narrowedByUser = options.isChanged(Options.FILTER)
                || options.isChanged(Options.SHARD)
                || session.getUserProperties().stringPropertyNames().stream()
                        .anyMatch(name -> name.matches("groups|excludedGroups|(surefire|failsafe)\\.(in|ex)clude\\w+"));
    }

    /** Names an execution in history. */
    public static String keyOf(MojoExecution goal) {
        return (isFailsafe(goal) ? FAILSAFE_KEY : "surefire@") + goal.getExecutionId();
    }

    public static boolean runsTests(MojoExecution goal) {
        return isFailsafe(goal) || name(goal).equals(PLUGINS + "maven-surefire-plugin:test");
    }

    public static boolean isFailsafe(MojoExecution goal) {
        return name(goal).equals(PLUGINS + "maven-failsafe-plugin:integration-test");
    }

    static boolean isFailsafeVerify(MojoExecution goal) {
        return name(goal).equals(PLUGINS + "maven-failsafe-plugin:verify");
    }

    public boolean isSkipped() {
        return Stream.of("skip", "skipTests", "skipExec", "skipITs").anyMatch(configuration::flag);
    }

    MojoExecution goal() {
        return goal;
    }

    GoalConfiguration configuration() {
        return configuration;
    }

    boolean isAtLeast(String version) {
        return new ComparableVersion(goal.getVersion()).compareTo(new ComparableVersion(version)) >= 0;
    }

    boolean isDebugged() {
        return !configuration.text("debugForkedProcess").isEmpty() || Debugger.awaitedBy(argLine());
    }

    /** The options with which Surefire's JVM would wait for a debugger, or else empty. */
    String debugLine() {
        String line = configuration.text("debugForkedProcess");
        return line.equals("true")
                ? "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=localhost:5005"
                : line;
    }

    /** With the properties that Surefire fills in at the last moment. */
    String argLine() {
        return Pattern.compile("@\\{([^}]+)}")
                .matcher(configuration.text("argLine"))
                .replaceAll(late -> Matcher.quoteReplacement(properties.getProperty(late.group(1), late.group())));
    }

    boolean reusesForks() {
        return configuration.flagOrTrue("reuseForks")
                && !configuration.text("forkMode").matches("(?i)always|pertest");
    }

    /** True if Surefire hands the classes to its JVMs one at a time. */
    boolean isSplit() {
        return !reusesForks()
                || (!isDebugged() && !configuration.text("forkCount").matches("0*1?"))
                || configuration.text("forkMode").equalsIgnoreCase("perthread");
    }

    /** At least 1. A bad count is left for Surefire to refuse. */
    int forkCount() {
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

    /** True if this build runs fewer of the module's tests than a usual one. */
    boolean isFiltered() {
        return narrowedByUser || !configuration.text("test").isEmpty();
    }

    /** Those that choose among the tests of a class, by the names of their parameters. */
    String filters() {
        return Stream.of("test", "groups", "excludedGroups", "includeJUnit5Engines", "excludeJUnit5Engines")
                .filter(parameter -> !configuration.texts(parameter).isEmpty())
                .map(parameter -> parameter + "=" + String.join(",", configuration.texts(parameter)))
                .collect(joining(" ", "[", "]"));
    }

    /** False if its reports may not tell which classes ran. */
    boolean writesUsualXml() {
        return writesXml() && !hasOwnXmlReporter() && !configuration.flag(XML_REPORTER, "usePhrasedTestSuiteClassName");
    }

    private boolean writesXml() {
        return !configuration.flag("disableXmlReport") && !configuration.flag(XML_REPORTER, "disable");
    }

    List<Path> classPath(MavenProject project) {
        List<Path> elements = new ArrayList<>(List.of(configuration.file("testClassesDirectory")));
        File packaged = project.getArtifact().getFile();
        if (!configuration.text("classesDirectory").isEmpty()) {
            elements.add(configuration.file("classesDirectory"));
        } else {
            // Failsafe tests the jar.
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
        return elements;
    }

    boolean hasOwnXmlReporter() {
        String type = configuration.implementation(XML_REPORTER);
        return !type.isEmpty() && !type.startsWith("org.apache.maven.plugin.surefire.extensions.");
    }

    Path reportsFolder(int forkNumber) {
        return Path.of(inFork(configuration.file("reportsDirectory").toString(), forkNumber));
    }

    static String inFork(String text, int forkNumber) {
        String number = Integer.toString(forkNumber);
        return text.replace("${surefire.forkNumber}", number).replace("${surefire.threadNumber}", number);
    }

    /** Those that Surefire sets once its JVM has started. */
    Map<String, String> systemProperties(MavenSession session) throws IOException {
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

    Map<String, String> environment(MavenSession session) {
        Map<String, String> environment = new MavenOptions(session).environment();
        environment.putAll(configuration.entries("environmentVariables"));
        return environment;
    }

    SurefireReports reports() {
        Set<SurefireReports.Kind> kinds = EnumSet.noneOf(SurefireReports.Kind.class);
        if (writesXml()) {
            kinds.add(SurefireReports.Kind.XML);
        }
        if (configuration.flag("useFile") && !configuration.flag("statelessTestsetInfoReporter", "disable")) {
            kinds.add(SurefireReports.Kind.SUMMARY);
        }
        if (configuration.flag("redirectTestOutputToFile") && !configuration.flag("consoleOutputReporter", "disable")) {
            kinds.add(SurefireReports.Kind.OUTPUT);
        }
        return new SurefireReports(this::reportsFolder, kinds, suiteXml());
    }

    SuiteXml suiteXml() {
        Set<SuiteXml.Part> parts = EnumSet.noneOf(SuiteXml.Part.class);
        if (configuration.flagOrTrue("enablePropertiesElement")) {
            parts.add(SuiteXml.Part.PROPERTIES);
        }
        if (configuration.flagOrTrue("enableOutErrElements")) {
            parts.add(SuiteXml.Part.OUTPUT);
        }
        if (configuration.flag("reportTestTimestamp")) {
            parts.add(SuiteXml.Part.TIMESTAMPS);
        }
        return new SuiteXml(naming(), parts);
    }

    private ReportNaming naming() {
        Set<ReportNaming.Phrased> phrased = EnumSet.noneOf(ReportNaming.Phrased.class);
        Map.of(
                        "usePhrasedFileName", ReportNaming.Phrased.FILE,
                        "usePhrasedTestSuiteClassName", ReportNaming.Phrased.SUITE,
                        "usePhrasedTestCaseClassName", ReportNaming.Phrased.CLASS,
                        "usePhrasedTestCaseMethodName", ReportNaming.Phrased.METHOD)
                .forEach((flag, place) -> {
                    if (configuration.flag(XML_REPORTER, flag)) {
                        phrased.add(place);
                    }
                });
        ReportNaming.DisplayNames displayNames = isAtLeast("3.6.0-M1")
                ? ReportNaming.DisplayNames.WITH_SUFFIX
                : isAtLeast("3.5.4") ? ReportNaming.DisplayNames.WITHOUT_SUFFIX : ReportNaming.DisplayNames.IGNORED;
        return new ReportNaming(configuration.text("reportNameSuffix"), phrased, displayNames);
    }

    private static String name(MojoExecution goal) {
        return goal.getGroupId() + ":" + goal.getArtifactId() + ":" + goal.getGoal();
    }
}
