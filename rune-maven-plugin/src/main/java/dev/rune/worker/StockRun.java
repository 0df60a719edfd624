package dev.rune.worker;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.dispatch.Completion;
import dev.rune.dispatch.Execution;
import dev.rune.fixture.FixtureFailure;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Modules;
import dev.rune.model.TestResult;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.report.StockReports;
import dev.rune.workload.ExecutionRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoExecution;

/** An execution that Surefire runs itself. A shard or a filter takes all of it or nothing. */
final class StockRun {
    private static final List<Option<?>> NEED_A_WORKER = List.of(
            Options.TIMEOUT,
            Options.TEST_TIMEOUT,
            Options.SLOW,
            Options.RETRIES,
            Options.REPEAT,
            Options.QUARANTINE,
            Options.FAIL_ON_FLAKY,
            Options.LEAKS,
            Options.FAILED,
            Options.SCHEDULE,
            Options.CACHE,
            Options.FILTER);

    private final RunState run;
    private final BuildPluginManager plugins;
    private final MavenSession session;
    private final SurefireSettings settings;
    private final Execution execution;

    StockRun(
            RunState run,
            BuildPluginManager plugins,
            MavenSession session,
            SurefireSettings settings,
            Execution execution) {
        this.run = run;
        this.plugins = plugins;
        this.session = session;
        this.settings = settings;
        this.execution = execution;
    }

    void run(String reason, MavenLifecycle.GoalWork maven) throws Exception {
        ClassChoice choice = ClassChoice.make(run, session, settings, plugins, execution, true);
        if (choice.isEmpty() || run.selection.isListing()) {
            new FailsafeHandover(session, settings).removeStaleSummary();
            if (!choice.isEmpty()) {
                list(choice, reason);
            }
            return;
        }
        if (Files.isDirectory(settings.configuration().file("testClassesDirectory"))) {
            run.dispatcher.notice(execution.label() + " runs as stock: " + reason + idleOptions());
        }
        runAndCount(choice, maven);
    }

    private void list(ClassChoice choice, String reason) {
        run.dispatcher.notice(
                execution.label() + " is listed from its annotations alone, as it runs as stock: " + reason);
        List<String> names = choice.declared.stream()
                .filter(run.selection.filter::mayTake)
                .distinct()
                .collect(toList());
        run.dispatcher.printed(names);
        if (!names.isEmpty()) {
            run.selection.matches.matched();
        }
    }

    private void runAndCount(ClassChoice choice, MavenLifecycle.GoalWork maven) throws Exception {
        MojoExecution goal = settings.goal();
        ExecutionRecord record = new ExecutionRecord(
                execution, run.dispatcher, settings.reports().files(name -> false), UnaryOperator.identity());
        ForkNumbers.share(
                plugins.getPluginRealm(session, goal.getMojoDescriptor().getPluginDescriptor()));
        StockReports reports = new StockReports(settings.reportsFolder(1));
        long started = Activities.now();
        boolean passed = false;
        boolean parallel = session.isParallel();
        try {
            // Surefire refuses forkCount=0 in a parallel build, which only -T makes this one under stock Maven.
            session.setParallel(
                    parallel && (settings.forks() || session.getRequest().getDegreeOfConcurrency() > 1));
            runWithExtras(choice, record, maven);
            passed = true;
        } finally {
            session.setParallel(parallel);
            long millis = Activities.now() - started;
            try {
                // A failed fixture's reports are Rune's own.
                record.addStock(record.suites().isEmpty() ? reports.readFresh() : List.of());
            } catch (IOException e) {
                run.dispatcher.notice("Rune's totals leave out " + execution.label() + ". " + e.getMessage());
            }
            boolean complete = passed || record.counts().failed() > 0;
            record.results().forEach(run::stopIfFailingFast);
            // Surefire's names have a method's parameter types, and a suite's tests have its members' classes.
            if (record.results().stream()
                            .map(TestResult::test)
                            .anyMatch(test -> run.selection.filter.mayTake(test.className() + "#" + test.method())
                                    || run.selection.filter.takesClass(test.suite()))
                    || (!record.results().isEmpty()
                            && choice.declared.stream()
                                    .anyMatch(name -> !name.contains("#") && run.selection.filter.takesClass(name)))) {
                run.selection.matches.matched();
            }
            run.failedTests.executionFinished(
                    Modules.key(session.getCurrentProject()),
                    SurefireSettings.keyOf(goal),
                    record.results(),
                    complete && !settings.isFiltered());
            run.dispatcher.executionFinished(
                    execution, record.suites(), millis, complete ? Completion.COMPLETE : Completion.INCOMPLETE);
        }
        if (!settings.isFiltered()
                && settings.reports().writesUsualXml()
                && !new MavenOptions(session).ofModule().get(Options.SKIP)) {
            new NeverRun(run, session, settings, execution)
                    .check(
                            plugins,
                            reportedClasses(record),
                            !record.suites().isEmpty() || goal.getExecutionId().equals("default-test"));
        }
    }

    /** Without what {@code reportNameSuffix} adds. */
    private static Set<String> reportedClasses(ExecutionRecord record) {
        return record.suites().stream()
                .flatMap(suite -> suite.results().stream()
                        .flatMap(result ->
                                Stream.of(suite.name().source(), result.test().className())))
                .map(name -> name.replaceFirst("\\(.*", ""))
                .collect(toSet());
    }

    private void runWithExtras(ClassChoice choice, ExecutionRecord record, MavenLifecycle.GoalWork maven)
            throws Exception {
        JvmExtras extras = new JvmExtras(run, session, settings);
        extras.prepareCoverage();
        if (extras.coverage() != null && !settings.forks()) {
            run.dispatcher.remark(execution, "warning", "Tests in Maven's own JVM add nothing to coverage.");
        }
        try {
            if (choice.mayHaveTests()) {
                extras.startFixtures(run.control::stop);
            }
        } catch (FixtureFailure failure) {
            choice.classesWithTests().forEach(name -> record.failClass(name, failure.problem()));
            throw new LifecycleExecutionException(settings.goal(), session.getCurrentProject(), failure);
        }
        extras.lendDuring(maven);
    }

    private String idleOptions() {
        OptionValues options = new MavenOptions(session).ofModule();
        String names = NEED_A_WORKER.stream()
                .filter(options::isChanged)
                .map(Option::name)
                .collect(joining(", "));
        return names.isEmpty() ? "" : " No effect there: " + names + ".";
    }
}
