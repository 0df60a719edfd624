package dev.rune.run;

import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.retry.FailureBudget;
import dev.rune.retry.RetryRules;
import dev.rune.run.workload.RetryPolicy;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.ClassState;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Decides whose rules an execution's retries follow, and keeps the round's limits on them. */
final class Retrying {
    /** The time that is left for the search for polluters. */
    final AtomicLong replayMillisLeft;

    private final FailureBudget budget;
    private final boolean failsFast;

    Retrying(Round round) {
        replayMillisLeft = new AtomicLong(round.spec.options.get(Options.CLASSIFY_FOR));
        budget = new FailureBudget(round.spec.options.get(Options.MAX_FAILURES), round.dispatcher::warning);
        failsFast = round.spec.options.get(Options.FAIL_FAST).orElse(false);
    }

    RetryPolicy policyOf(TestSpec spec, SurefireSettings settings) {
        RetryRules rules = rules(spec, settings);
        return new RetryPolicy(
                rules,
                spec.options.get(Options.REPEAT),
                rules.areSurefires() && !spec.options.isChanged(Options.MAX_FAILURES)
                        ? FailureBudget.unlimited()
                        : budget,
                settings.isSplit(),
                !failsFast && !spec.is(TestSpec.Trait.DEBUGGED) && replayMillisLeft.get() > 0);
    }

    /** The rules are Rune's if {@code rune.retries} is set, and else Surefire's. */
    private static RetryRules rules(TestSpec spec, SurefireSettings settings) {
        Optional<Integer> own = spec.options.get(Options.RETRIES);
        int count = own.orElse(settings.configuration.number("rerunFailingTestsCount"));
        if (count > 0 && own.isEmpty() && !spec.is(TestSpec.Trait.OWN_KIND)) {
            return RetryRules.surefires(
                    count,
                    settings::isAtLeast,
                    holds(
                            settings,
                            files -> files.find("org.junit.runner.Runner").isPresent()));
        }
        Map<String, Boolean> sharesState = new ConcurrentHashMap<>();
        return RetryRules.own(
                spec.is(TestSpec.Trait.DEBUGGED) ? 0 : count,
                true,
                name -> sharesState.computeIfAbsent(
                        name, first -> holds(settings, files -> ClassState.sharesState(files, name))));
    }

    /** Asks a question of the class files. If they can't be read it answers yes, which errs towards running more. */
    private static boolean holds(SurefireSettings settings, Predicate<ClassFiles> question) {
        try (URLClassLoader finder = ClassFiles.finderOf(settings.classPath())) {
            return question.test(new ClassFiles(finder));
        } catch (IOException unreadable) {
            return true;
        }
    }
}
