package dev.rune.worker;

import dev.rune.option.Options;
import dev.rune.retry.FailureBudget;
import dev.rune.retry.RetryRules;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.ClassState;
import dev.rune.workload.RetryPolicy;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Decides whose rules an execution's retries follow: Rune's if {@code rune.retries} is set, and else Surefire's. */
final class RetryChoice {
    private final ExecutionContext context;
    private final Map<String, Boolean> sharesState = new ConcurrentHashMap<>();

    private RetryChoice(ExecutionContext context) {
        this.context = context;
    }

    static RetryPolicy of(ExecutionContext context) {
        RetryRules rules = new RetryChoice(context).rules();
        boolean unlimited = rules.areSurefires() && !context.options.isChanged(Options.MAX_FAILURES);
        return new RetryPolicy(
                rules,
                context.options.get(Options.REPEAT),
                unlimited ? FailureBudget.unlimited() : context.run.failureBudget,
                context.settings.isSplit(),
                !context.run.failFast && !context.settings.isDebugged() && context.run.classifyMillisLeft.get() > 0);
    }

    private RetryRules rules() {
        SurefireSettings settings = context.settings;
        Optional<Integer> own = context.options.get(Options.RETRIES);
        int count = own.orElse(settings.configuration().number("rerunFailingTestsCount"));
        if (count > 0 && own.isEmpty() && !(settings.goal() instanceof OwnGoal)) {
            return RetryRules.surefires(
                    count,
                    settings::isAtLeast,
                    holds(files -> files.find("org.junit.runner.Runner").isPresent()));
        }
        return RetryRules.own(
                settings.isDebugged() ? 0 : count,
                true,
                name -> sharesState.computeIfAbsent(
                        name, first -> holds(files -> ClassState.sharesState(files, name))));
    }

    /** Where the class path can't be read the answer is yes, which runs more. */
    private boolean holds(Predicate<ClassFiles> question) {
        try (URLClassLoader finder =
                ClassFiles.finderOf(context.settings.classPath(context.session.getCurrentProject()))) {
            return question.test(new ClassFiles(finder));
        } catch (IOException unreadable) {
            return true;
        }
    }
}
