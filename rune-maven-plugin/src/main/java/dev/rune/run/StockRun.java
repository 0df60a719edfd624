package dev.rune.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.AddonFailure;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.MavenLifecycle;
import dev.rune.maven.surefire.FailsafeHandover;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.NameList;
import dev.rune.option.Option;
import dev.rune.option.Options;
import dev.rune.plan.NameSearch;
import dev.rune.plan.TestPlan;
import dev.rune.progress.Activities;
import dev.rune.report.Completion;
import dev.rune.report.files.ReportNaming;
import dev.rune.report.files.StockReports;
import dev.rune.report.files.SuiteXml;
import dev.rune.run.workload.ExecutionRecord;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutionException;

/** An execution that Surefire runs itself. A shard or a filter takes all of it or nothing. */
final class StockRun {
    private static final List<Option<?>> NEED_RUNES_JVMS = List.of(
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

    private final TestRunner runner;
    private final Round round;
    private final SurefireSettings settings;
    private final TestSpec spec;

    StockRun(TestRunner runner, SurefireSettings settings) {
        this.runner = runner;
        this.settings = settings;
        round = runner.round;
        spec = runner.reader.spec(settings);
        round.xmlStyles.put(spec.execution, new SuiteXml(ReportNaming.PLAIN, Set.of()));
    }

    void run(String reason, MavenLifecycle.GoalWork maven) throws Exception {
        PlannedTests tests = runner.plan(spec, settings, true);
        if (tests.plan.action == TestPlan.Action.RUN) {
            if (Files.isDirectory(settings.configuration.file("testClassesDirectory"))) {
                round.dispatcher.notice(spec.execution.label + " runs as stock: " + reason + idleOptions());
            }
            if (round.spec.request.isMeasuring() && !settings.forks()) {
                round.dispatcher.remark(spec.execution, "warning", "Tests in Maven's own JVM add nothing to coverage.");
            }
            runAndCount(tests, maven);
            return;
        }
        new FailsafeHandover(settings).removeStaleSummary();
        if (tests.plan.action == TestPlan.Action.LIST) {
            list(tests.plan.search, reason);
        } else {
            round.explain(spec.options, spec.execution.label, tests.plan.reason);
        }
    }

    private void list(NameSearch search, String reason) {
        round.dispatcher.notice(
                spec.execution.label + " is listed from its annotations alone, as it runs as stock: " + reason);
        List<String> names = search.declared.stream()
                .filter(search.filter::mayTake)
                .distinct()
                .collect(toList());
        round.dispatcher.printed(names.stream().map(NameList::escaped).collect(toList()));
        runner.matches.listed(names);
    }

    private void runAndCount(PlannedTests tests, MavenLifecycle.GoalWork maven) throws Exception {
        MavenSession session = settings.session;
        ExecutionRecord record = new ExecutionRecord(
                spec.execution, round.dispatcher, settings.reports().files(name -> false), UnaryOperator.identity());
        StockReports reports = new StockReports(settings.reportsFolder(1));
        long started = Activities.now();
        boolean passed = false;
        boolean parallel = session.isParallel();
        try {
            // Surefire refuses forkCount=0 in a parallel build, so it is then told of one only under -T.
            session.setParallel(
                    parallel && (settings.forks() || session.getRequest().getDegreeOfConcurrency() > 1));
            startAttachments(tests, record);
            runner.pool.lendTo(tests, maven);
            passed = true;
        } finally {
            session.setParallel(parallel);
            long millis = Activities.now() - started;
            try {
                // If an attachment did not start, the reports are Rune's own and must not be counted twice.
                record.addStock(record.suites().isEmpty() ? reports.readFresh() : List.of());
            } catch (IOException e) {
                round.dispatcher.notice("Rune's totals leave out " + spec.execution.label + ". " + e.getMessage());
            }
            boolean complete = passed || record.counts().failed() > 0;
            record.results().forEach(runner::stopIfFailingFast);
            runner.matches.ranWhole(record.results(), tests.plan.search.declared);
            round.history.failed.executionFinished(
                    spec.module.key, spec.key, record.results(), complete && tests.plan.isWhole);
            round.dispatcher.executionFinished(
                    spec.execution, record.suites(), millis, complete ? Completion.COMPLETE : Completion.INCOMPLETE);
        }
        if (tests.plan.isWhole && settings.reports().writesUsualXml() && !spec.options.get(Options.SKIP)) {
            boolean anyJvm = !record.suites().isEmpty() || spec.execution.id.equals("default-test");
            runner.reader.checkNeverRun(tests, reportedClasses(record), anyJvm);
        }
    }

    /** Returns the classes that the reports name, without what {@code reportNameSuffix} adds. */
    private static Set<String> reportedClasses(ExecutionRecord record) {
        return record.suites().stream()
                .flatMap(suite ->
                        suite.results().stream().flatMap(result -> Stream.of(suite.name.source, result.test.className)))
                .map(name -> name.replaceFirst("\\(.*", ""))
                .collect(toSet());
    }

    private void startAttachments(PlannedTests tests, ExecutionRecord record) throws Exception {
        try {
            if (tests.needingStart.isPresent()) {
                tests.attachments.start(round.control::stop);
            }
        } catch (AddonFailure failure) {
            tests.needingStart.orElseThrow().forEach(name -> record.failClass(name, failure.problem));
            throw new LifecycleExecutionException(settings.goal, settings.project, failure);
        }
    }

    private String idleOptions() {

        String names = NEED_RUNES_JVMS.stream()
                .filter(spec.options::isChanged)
                .map(option -> option.name)
                .collect(joining(", "));
        return names.isEmpty() ? "" : " No effect there: " + names + ".";
    }
}
