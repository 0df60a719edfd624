package dev.rune.run.read;

import static java.util.stream.Collectors.toSet;

import dev.rune.kinds.OwnGoal;
import dev.rune.kinds.TestKind;
import dev.rune.maven.GoalConfiguration;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.ProjectSources;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.report.Execution;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.TestSpec;
import dev.rune.spec.TestSpec.Trait;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads an execution of Surefire or Failsafe into a spec. */
final class TestSpecs {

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
                Reruns.of(settings, maven, module, kind),
                new ProjectSources(settings.session, settings.project, maven.root())::find,
                maven.valueFiles());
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
}
