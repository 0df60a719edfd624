package dev.rune.run.read;

import static java.util.stream.Collectors.toList;

import dev.rune.kinds.PlannedTests;
import dev.rune.maven.surefire.ScanPatterns;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.maven.surefire.TestClasses;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Warns of the test classes that no execution of a module runs. */
final class NeverRun {
    private static final int MAX_WARNINGS = 20;
    private static final List<String> NARROWING = List.of(
            "groups", "excludedGroups", "includeJUnit5Engines", "excludeJUnit5Engines", "includesFile", "excludesFile");

    private final Round round;
    private final SurefireSettings settings;
    private final TestSpec spec;

    /** The patterns of the classes that other executions take, also in profiles that are off. */
    private final List<String> elsewhere = new ArrayList<>(ScanPatterns.FAILSAFE_DEFAULTS);

    NeverRun(Round round, PlannedTests tests) {
        this.round = round;
        spec = tests.spec;
        settings = tests.settings;
    }

    void check(TestClasses classes, Predicate<String> claimed, Set<String> seenClasses, boolean anyJvm)
            throws IOException {
        SilentClasses silent = new SilentClasses(
                classes.files, classes.all.stream().filter(claimed.negate()).collect(toList()), seenClasses);
        Optional<ScanPatterns> patterns =
                silent.isEmpty() || !classes.otherSource().isEmpty() ? Optional.empty() : classes.patterns();
        // If there were candidates but no JVM, Surefire skipped a repeated execution, and no warning is due.
        if (patterns.isPresent()
                && (anyJvm || classes.all.stream().noneMatch(patterns.get().candidates()))) {
            warn(silent, patterns.get());
        }
    }

    private void warn(SilentClasses silent, ScanPatterns patterns) throws IOException {
        readOtherExecutions();
        elsewhere.addAll(patterns.exclusions());
        elsewhere.removeIf(pattern -> pattern.startsWith("!"));
        boolean tagged = NARROWING.stream()
                .anyMatch(parameter -> !settings.configuration.texts(parameter).isEmpty());
        List<String> warnings = silent.explain(patterns.candidates(), patterns.matching(elsewhere, List.of()), tagged);
        warnings.removeIf(warning -> !round.isNew(spec.module.key + warning));
        warnings.stream().limit(MAX_WARNINGS).forEach(this::say);
        if (warnings.size() > MAX_WARNINGS) {
            say("... and " + (warnings.size() - MAX_WARNINGS) + " more classes whose tests never run.");
        }
    }

    private void say(String warning) {
        round.dispatcher.remark(spec.execution, "warning", warning);
    }

    private void readOtherExecutions() {
        MavenProject project = settings.project;
        project.getBuildPlugins().forEach(plugin -> read(plugin, true));
        for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
            pom.getModel().getProfiles().stream()
                    .map(Profile::getBuild)
                    .filter(Objects::nonNull)
                    .forEach(build -> build.getPlugins().forEach(plugin -> read(plugin, false)));
        }
    }

    /** Reads a plugin's includes. In an effective POM only the executions' are read, as they have the plugin's merged in. */
    private void read(Plugin plugin, boolean effective) {
        if (!plugin.getArtifactId().matches("maven-(surefire|failsafe)-plugin")) {
            return;
        }
        if (!effective) {
            readIncludes(plugin.getConfiguration());
        }
        boolean surefire = plugin.getArtifactId().contains("surefire");
        for (PluginExecution execution : plugin.getExecutions()) {
            boolean own = effective && surefire && execution.getId().equals(settings.goal.getExecutionId());
            if (!own && !readIncludes(execution.getConfiguration()) && surefire && effective) {
                elsewhere.addAll(ScanPatterns.SUREFIRE_DEFAULTS);
            }
        }
    }

    /** Adds the configuration's includes to those of other executions. Returns false if it chooses no classes. */
    private boolean readIncludes(@Nullable Object configuration) {
        int before = elsewhere.size();
        for (Xpp3Dom parameter :
                configuration instanceof Xpp3Dom ? ((Xpp3Dom) configuration).getChildren() : new Xpp3Dom[0]) {
            if (parameter.getName().matches("includes|test")) {
                Stream.concat(Stream.of(parameter), Stream.of(parameter.getChildren()))
                        .map(Xpp3Dom::getValue)
                        .filter(pattern -> pattern != null && !pattern.isBlank())
                        .forEach(elsewhere::add);
            } else if (parameter.getName().matches("includesFile|suiteXmlFiles")) {
                elsewhere.add("**/*");
            }
        }
        return elsewhere.size() > before;
    }
}
