package dev.rune.run.read;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.rune.kinds.OwnGoal;
import dev.rune.kinds.TestKind;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Phases;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.report.Execution;
import dev.rune.report.RerunCommand;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.TestSpec;
import dev.rune.spec.TestSpec.Trait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;

/** Reads an execution of Surefire or Failsafe into a spec. */
final class TestSpecs {
    private static final Pattern CHOOSES_TESTS =
            Pattern.compile("(it\\.)?test|groups|excludedGroups|skip(Tests|ITs)|maven\\.test\\.skip"
                    + "|(surefire|failsafe)\\.((in|ex)clude\\w+|suiteXmlFiles)|(\\w+\\.)?failIfNo(Specified)?Tests");

    private TestSpecs() {}

    static TestSpec of(SurefireSettings settings, MavenOptions maven, boolean addonNeedsWhole) {
        ModuleSpec module = maven.moduleNow(settings.project);
        GoalConfiguration configuration = settings.configuration;
        Optional<TestKind> kind = OwnGoal.kindOf(settings.goal);
        Set<Trait> traits = thatHold(Map.of(
                Trait.FAILSAFE, SurefireSettings.isFailsafe(settings.goal),
                Trait.OWN_KIND, kind.isPresent(),
                Trait.BENCHMARK, kind.filter(TestKind::isBenchmark).isPresent(),
                Trait.DEBUGGED, settings.isDebugged(),
                Trait.FILTERED, settings.isFiltered(),
                Trait.FAILS_WITHOUT_TESTS, kind.isEmpty() && configuration.flag("failIfNoTests"),
                Trait.KEPT_WHOLE, addonNeedsWhole || module.options.get(Options.SHARD_WHOLE),
                Trait.WITHOUT_CLASSES,
                        !Files.isDirectory(configuration.file("testClassesDirectory"))
                                && configuration.texts("dependenciesToScan").isEmpty()));
        String id = settings.goal.getExecutionId();
        String detail = kind.map(TestKind::name)
                .orElse(traits.contains(Trait.FAILSAFE) && id.equals("default") ? "integration-test" : id);
        Execution execution = new Execution(
                settings.project.getGroupId(),
                settings.project.getArtifactId(),
                id,
                settings.project.getArtifactId() + (id.equals("default-test") ? "" : " (" + detail + ")"),
                module.options.get(Options.VERBOSE),
                module.options.get(Options.CAPTURE)
                        && !traits.contains(Trait.DEBUGGED)
                        && !traits.contains(Trait.BENCHMARK),
                rerun(settings, maven, module, kind));
        return new TestSpec(
                module,
                SurefireSettings.keyOf(settings.goal),
                execution,
                kind.isEmpty() ? settings.filters() : "",
                traits);
    }

    static <T> Set<T> thatHold(Map<T, Boolean> traits) {
        return traits.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** Builds the rerun command. It repeats only the -D properties that choose tests, as the others may be secrets. */
    private static RerunCommand rerun(
            SurefireSettings settings, MavenOptions maven, ModuleSpec module, Optional<TestKind> kind) {
        MavenSession session = settings.session;

        boolean failsafe = SurefireSettings.isFailsafe(settings.goal);
        List<String> build = new ArrayList<>(List.of("mvn"));
        Path pom = session.getRequest().getPom().toPath().toAbsolutePath().normalize();
        Path here = Path.of(session.getSystemProperties().getProperty("user.dir", ""))
                .toAbsolutePath();
        if (!pom.equals(here.resolve("pom.xml"))) {
            build.addAll(List.of("-f", (pom.startsWith(here) ? here.relativize(pom) : pom).toString()));
        }
        String profiles = String.join(",", maven.profiles());
        if (!profiles.isEmpty()) {
            build.add("-P" + profiles);
        }
        String phase = requireNonNullElse(settings.goal.getLifecyclePhase(), "test");
        build.add(
                kind.filter(TestKind::isBenchmark).isPresent()
                        ? "rune:bench"
                        : failsafe || Phases.isIntegration(phase) ? "verify" : phase);
        boolean reactor = session.getAllProjects().size() > 1;
        if (reactor) {
            build.addAll(List.of("-pl", MavenOptions.selectorOf(session, settings.project), "-am"));
        }
        new TreeSet<>(session.getUserProperties().stringPropertyNames())
                .stream()
                        .filter(CHOOSES_TESTS.asMatchPredicate())
                        .forEach(name -> build.add(
                                "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        if (kind.isPresent()) {
            build.addAll(kind.get().rerunArguments());
            return new RerunCommand(build, List.of(RerunCommand.BY_NAME), false);
        }
        List<String> narrowing = narrowing(settings, failsafe, reactor);
        if (module.spreadsClasses()) {
            // A polluter and its victim must run in one JVM, and in their order.
            narrowing.add("-Drune.schedule=modules");
        }
        return new RerunCommand(build, narrowing, failsafe);
    }

    /** Returns the options that let other modules, and unit tests beside integration tests, match nothing. */
    private static List<String> narrowing(SurefireSettings settings, boolean failsafe, boolean reactor) {
        List<String> words = new ArrayList<>();
        if (failsafe) {
            words.add("-Dtest=none");
        }
        if ((failsafe || reactor) && !settings.isAtLeast("3.0.0")) {
            words.add("-DfailIfNoTests=false");
        }
        if ((failsafe || reactor) && settings.isAtLeast("3.0.0-M1")) {
            words.add("-Dsurefire.failIfNoSpecifiedTests=false");
        }
        if (failsafe && reactor) {
            words.add("-D" + (settings.isAtLeast("3.0.0") ? "failsafe" : "it") + ".failIfNoSpecifiedTests=false");
        }
        return words;
    }
}
