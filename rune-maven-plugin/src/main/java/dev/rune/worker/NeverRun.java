package dev.rune.worker;

import static java.util.stream.Collectors.toList;

import dev.rune.direct.Harnesses;
import dev.rune.dispatch.Execution;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.option.SourceGlobs;
import dev.rune.selection.SilentClasses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Profile;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** Warns of the test classes that no execution of a module runs. */
final class NeverRun {
    private static final int MAX_WARNINGS = 20;
    private static final List<String> NARROWING = List.of(
            "groups", "excludedGroups", "includeJUnit5Engines", "excludeJUnit5Engines", "includesFile", "excludesFile");

    private final RunState run;
    private final MavenSession session;
    private final SurefireSettings settings;
    private final Execution execution;

    /** What other executions take, also in profiles that are off. */
    private final List<String> elsewhere = new ArrayList<>(ScanPatterns.FAILSAFE_DEFAULTS);

    NeverRun(RunState run, MavenSession session, SurefireSettings settings, Execution execution) {
        this.run = run;
        this.session = session;
        this.settings = settings;
        this.execution = execution;
    }

    /** Call after all of an execution's tests have run, or have been listed. */
    void check(BuildPluginManager plugins, Set<String> seenClasses, boolean anyJvm) {
        if (SurefireSettings.isFailsafe(settings.goal())) {
            return;
        }
        try (TestClasses classes = new TestClasses(session, settings, plugins)) {
            SourceGlobs harnesses =
                    new SourceGlobs(new MavenOptions(session).ofModule().get(Options.HARNESS));
            List<String> others = classes.all.stream()
                    .filter(name -> !Harnesses.isOnlyHarness(harnesses, classes.files, name))
                    .collect(toList());
            SilentClasses silent = new SilentClasses(classes.files, others, seenClasses);
            Optional<ScanPatterns> patterns =
                    silent.isEmpty() || !classes.otherSource().isEmpty() ? Optional.empty() : classes.patterns();
            // With candidates and no JVM, Surefire has passed over an execution that it had run before.
            if (patterns.isPresent()
                    && (anyJvm || classes.all.stream().noneMatch(patterns.get().candidates()))) {
                warn(silent, patterns.get());
            }
        } catch (IOException | RuntimeException e) {
            run.dispatcher.remark(execution, "warning", "Rune cannot look for tests that never run: " + e);
        }
    }

    private void warn(SilentClasses silent, ScanPatterns patterns) throws IOException {
        readOtherExecutions();
        elsewhere.addAll(patterns.exclusions());
        elsewhere.removeIf(pattern -> pattern.startsWith("!"));
        boolean tagged = NARROWING.stream()
                .anyMatch(
                        parameter -> !settings.configuration().texts(parameter).isEmpty());
        List<String> warnings = silent.explain(patterns.candidates(), patterns.matching(elsewhere, List.of()), tagged);
        warnings.removeIf(warning -> !run.warnedOf.add(Modules.key(session.getCurrentProject()) + warning));
        warnings.stream().limit(MAX_WARNINGS).forEach(this::say);
        if (warnings.size() > MAX_WARNINGS) {
            say("... and " + (warnings.size() - MAX_WARNINGS) + " more classes whose tests never run.");
        }
    }

    private void say(String warning) {
        run.dispatcher.remark(execution, "warning", warning);
    }

    private void readOtherExecutions() {
        MavenProject project = session.getCurrentProject();
        project.getBuildPlugins().forEach(plugin -> read(plugin, true));
        for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
            pom.getModel().getProfiles().stream()
                    .map(Profile::getBuild)
                    .filter(Objects::nonNull)
                    .forEach(build -> build.getPlugins().forEach(plugin -> read(plugin, false)));
        }
    }

    /** An effective POM has merged the plugin's configuration into that of each execution. */
    private void read(Plugin plugin, boolean effective) {
        if (!plugin.getArtifactId().matches("maven-(surefire|failsafe)-plugin")) {
            return;
        }
        if (!effective) {
            readIncludes(plugin.getConfiguration());
        }
        boolean surefire = plugin.getArtifactId().contains("surefire");
        for (PluginExecution execution : plugin.getExecutions()) {
            boolean own = effective
                    && surefire
                    && execution.getId().equals(settings.goal().getExecutionId());
            if (!own && !readIncludes(execution.getConfiguration()) && surefire && effective) {
                elsewhere.addAll(ScanPatterns.SUREFIRE_DEFAULTS);
            }
        }
    }

    /** Returns false if the configuration chooses no classes. */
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
