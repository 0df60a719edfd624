package dev.rune.run.read;

import static java.util.Objects.requireNonNullElse;

import dev.rune.kinds.TestKind;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Phases;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Option;
import dev.rune.option.Options;
import dev.rune.report.RerunCommand;
import dev.rune.spec.ModuleSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;

/** Works out what of a build's command line a rerun command repeats. */
final class Reruns {
    private static final Pattern CHOOSES_TESTS =
            Pattern.compile("(it\\.)?test|groups|excludedGroups|skip(Tests|ITs)|maven\\.test\\.skip"
                    + "|(surefire|failsafe)\\.((in|ex)clude\\w+|suiteXmlFiles)|(\\w+\\.)?failIfNo(Specified)?Tests");

    /**
     * The options that are safe to repeat on any machine. The others leave tests out, excuse failures, name this
     * machine's files, write to a shared cache, or may hold a secret.
     */
    private static final List<Option<?>> REPEATED = List.of(
            Options.JOBS,
            Options.TEST_JOBS,
            Options.SCHEDULE,
            Options.GROUP,
            Options.SAFE_GOALS,
            Options.OVERLAP,
            Options.TUNE_JVM,
            Options.TIMEOUT,
            Options.TEST_TIMEOUT,
            Options.SLOW,
            Options.RETRIES,
            Options.MAX_FAILURES,
            Options.CLASSIFY_FOR,
            Options.FAIL_ON_FLAKY,
            Options.REPEAT,
            Options.LEAKS,
            Options.CACHE,
            Options.CACHE_GOALS,
            Options.COMPILE_CACHE,
            Options.CAPTURE,
            Options.VERBOSE,
            Options.HARNESS,
            Options.FIXTURES,
            Options.FIXTURES_TIMEOUT,
            Options.DOCTESTS,
            Options.COLOCATED);

    private Reruns() {}

    /** Of the properties that are not Rune's, only those that choose tests are repeated, as the others may be secrets. */
    static RerunCommand of(SurefireSettings settings, MavenOptions maven, ModuleSpec module, Optional<TestKind> kind) {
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
                        : failsafe || Phases.isIntegration(phase)
                                ? "verify"
                                : phase.equals("test") ? "rune:test" : phase);
        boolean reactor = session.getAllProjects().size() > 1;
        if (reactor) {
            build.addAll(List.of("-pl", MavenOptions.selectorOf(session, settings.project), "-am"));
        }
        new TreeSet<>(session.getUserProperties().stringPropertyNames())
                .stream()
                        .filter(CHOOSES_TESTS.asMatchPredicate())
                        .forEach(name -> build.add(
                                "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        for (Option<?> option : REPEATED) {
            module.options
                    .givenOutsidePom(option)
                    .ifPresent(text -> build.add("-D" + option.name + (text.equals(Option.BARE) ? "" : "=" + text)));
        }
        if (kind.isPresent()) {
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
