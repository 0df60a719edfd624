package dev.rune.worker;

import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Schedule;
import dev.rune.process.Memory;
import dev.rune.schedule.Budget;
import dev.rune.schedule.Demand;
import org.apache.maven.execution.MavenSession;

/** Works out a build's budget from its options and the machine, and what an execution's JVMs take of it. */
final class Budgets {
    private Budgets() {}

    static Budget of(MavenSession session) {
        OptionValues options = new MavenOptions(session).ofBuild();
        Budget budget = Budget.of(
                Runtime.getRuntime().availableProcessors(),
                session.getRequest().getDegreeOfConcurrency(),
                options.get(Options.JOBS),
                options.get(Options.TEST_JOBS),
                options.get(Options.SCHEDULE) == Schedule.CLASSES);
        // The JVMs that -T and forkCount ask for would run under stock Maven too.
        boolean addsJvms = budget.testsOvertake()
                || session.getProjects().stream()
                        .map(new MavenOptions(session)::of)
                        .anyMatch(ExecutionContext::spreadsClasses);
        return addsJvms ? budget.withMemory(Memory.forTestJvms()) : budget;
    }

    static Demand demand(ExecutionContext context) {
        return new Demand(
                context.forks,
                context.splitsClasses,
                Memory.ofJvm(ModuleTuning.userOptions(new MavenOptions(context.session), context.settings)));
    }
}
