package dev.rune.kinds.harness;

import static java.util.stream.Collectors.toList;

import dev.rune.kinds.OwnTests;
import dev.rune.kinds.TestKind;
import dev.rune.maven.surefire.TestClasses;
import dev.rune.model.TestCase;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.SourceGlobs;
import dev.rune.scan.ClassFiles;
import dev.rune.session.Round;
import dev.rune.spec.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Test classes that are programs, which {@code rune.harness} names. */
public final class HarnessKind implements TestKind {
    /** Whether each value of the option has matched in any module. A parent's value need not match in every module. */
    private final Map<List<String>, Boolean> matched = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "harness";
    }

    @Override
    public Optional<String> askedBy(Request request, OptionValues module) {
        return module.nameIfChanged(Options.HARNESS);
    }

    @Override
    public OwnTests find(Round round, OptionValues module, TestClasses classes) {
        List<String> globs = module.get(Options.HARNESS);
        List<String> names = classes.all.stream()
                .filter(new SourceGlobs(globs)::matchesClass)
                .collect(toList());
        matched.merge(globs, !names.isEmpty(), Boolean::logicalOr);
        // Under rune:bench, rune.args is meant for JMH, so harnesses get no arguments.
        return new Harnesses(
                names, classes.files, round.spec.request.runsBenchmarks() ? List.of() : module.get(Options.ARGS));
    }

    /** Claims the harnesses, except those that also have a framework's tests, which Surefire must still run. */
    @Override
    public Predicate<String> claims(OptionValues module, ClassFiles files) {
        SourceGlobs globs = new SourceGlobs(module.get(Options.HARNESS));
        return name ->
                globs.matchesClass(TestCase.topLevel(name)) && !Harnesses.hasOtherTests(files, TestCase.topLevel(name));
    }

    @Override
    public void report(Round round) {
        matched.forEach((globs, any) -> {
            if (!any && !round.hasFailed()) {
                round.dispatcher.warning("No test class matches " + String.join(", ", globs) + " (rune.harness).");
            }
        });
    }
}
