package dev.rune.provider.platform;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Problems;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.UniqueIds;
import dev.rune.provider.batch.OutputRouter;
import dev.rune.provider.surefire.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Turns the execution of one test plan into events. Statuses come from JUnit alone. Surefire's reports supply the
 * names, and decide which skipped nodes count as tests, so that report files list what stock Surefire's would.
 */
final class PlanRecorder {
    private final PlatformRun run;
    private final TestPlan plan;
    private final PlatformNames names;
    private final Set<String> openSuites = ConcurrentHashMap.newKeySet();
    private final Map<String, OutputRouter.Owner> running = new ConcurrentHashMap<>();

    /** Tests with a result, and containers whose failure or skip stands for all that is in them. */
    private final Set<String> accountedFor = ConcurrentHashMap.newKeySet();

    PlanRecorder(PlatformRun run, TestPlan plan) {
        this.run = run;
        this.plan = plan;
        names = run.names(plan);
    }

    void planStarted() {
        run.events.planned(
                names.leaves().stream().map(leaf -> testCase(leaf, "")).collect(toList()));
    }

    /** Plans a dynamic node unless it is a numbered row. A later JVM can ask for the remaining rows by their numbers. */
    void registered(TestIdentifier node) {
        names.addDynamic(node);
        if (!PlanSelection.isNumbered(node.getUniqueId()) && !PlatformNames.isClass(node)) {
            run.events.planned(singletonList(testCase(node, "")));
        }
    }

    void started(TestIdentifier node, List<Report> reports) {
        openReportedSuite(node, reports);
        String id = node.getUniqueId();
        if (node.isTest()) {
            TestCase test = testCase(node);
            running.put(id, run.router.open(test.suite, id));
            List<Report> starts = only(Report.Kind.TEST_STARTED, reports);
            run.events.testStarted(test, starts.isEmpty() ? names.reportName(node) : starts.get(0).name);
        } else {
            String suite = PlatformNames.isClass(node) ? suiteOf(node) : openSuiteAbove(node);
            running.put(id, run.router.open(suite, ""));
            run.events.stepStarted(testCase(node, suite));
        }
    }

    void skipped(TestIdentifier node, @Nullable String reason, List<Report> reports) {
        openReportedSuite(node, reports);
        accountedFor.add(node.getUniqueId());
        Problem why = Problem.of(reason);
        List<Report> results = only(Report.Kind.TEST_FINISHED, reports);
        if (!results.isEmpty()) {
            reportSkips(node, why, results);
        } else {
            Set<TestIdentifier> children = plan.getChildren(node);
            for (TestIdentifier test : children.isEmpty() ? Collections.singleton(node) : children) {
                run.events.testFinished(testCase(test), new Attempt(Outcome.SKIPPED, 0, names.reportName(test), why));
            }
        }
        close(node);
    }

    void finished(TestIdentifier node, TestExecutionResult result, List<Report> reports) {
        String id = node.getUniqueId();
        OutputRouter.Owner owner = running.remove(id);
        long millis = owner == null ? 0 : owner.close();
        Outcome outcome = outcome(result);
        Throwable thrown = result.getThrowable().orElse(null);
        List<Report> results = only(Report.Kind.TEST_FINISHED, reports);
        if (node.isTest() || outcome.isRed()) {
            TestCase test = testCase(node);
            Report named = results.isEmpty() ? null : results.get(0);
            Problem problem = named != null && outcome.isRed()
                    ? named.problem(test.codeClass)
                    : Problems.describe(thrown, test.codeClass);
            run.events.testFinished(
                    test, new Attempt(outcome, millis, named == null ? names.reportName(node) : named.name, problem));
        } else if (outcome == Outcome.SKIPPED && results.isEmpty()) {
            reportAborted(node, Problems.describe(thrown, names.className(node)));
        } else if (outcome == Outcome.SKIPPED) {
            reportSkips(node, Problems.describe(thrown, names.className(node)), results);
        }
        if (node.isTest() || outcome != Outcome.PASSED) {
            accountedFor.add(id);
        }
        close(node);
    }

    /** Reports each discovered test that has no result as not run, so that a test that an engine drops can't pass. */
    void planFinished() {
        plan.getRoots().forEach(this::reportMissing);
        openSuites.forEach(this::closeSuite);
    }

    private void reportMissing(TestIdentifier node) {
        if (node.isTest() && !accountedFor.contains(node.getUniqueId())) {
            Problem why = Problem.of("The test was discovered, but its engine reported no result for it");
            run.events.testFinished(testCase(node), new Attempt(Outcome.NOT_RUN, 0, names.reportName(node), why));
        } else if (!accountedFor.contains(node.getUniqueId())) {
            plan.getChildren(node).forEach(this::reportMissing);
        }
    }

    /** Skips the tests under a class, factory or source of rows whose assumption failed. Surefire reports none of them. */
    private void reportAborted(TestIdentifier node, Problem why) {
        if (accountedFor.contains(node.getUniqueId())) {
            return;
        }
        Set<TestIdentifier> children = plan.getChildren(node);
        if (children.isEmpty()) {
            run.events.testFinished(testCase(node), new Attempt(Outcome.SKIPPED, 0, ReportName.UNLISTED, why));
        }
        children.forEach(child -> reportAborted(child, why));
    }

    /** Depending on its version, Surefire lists a skipped class as itself, or as the tests in it. */
    private void reportSkips(TestIdentifier node, Problem why, List<Report> results) {
        List<TestIdentifier> inside = new ArrayList<>(plan.getDescendants(node));
        UniqueIds unmatched = new UniqueIds();
        for (Report result : results) {
            TestIdentifier match = inside.stream()
                    .filter(candidate -> names.reportName(candidate).name.equals(result.name.name))
                    .findFirst()
                    .orElse(null);
            inside.remove(match);
            TestCase test =
                    match != null ? testCase(match) : testCase(node).withId(unmatched.claim(node.getUniqueId()));
            run.events.testFinished(test, new Attempt(Outcome.SKIPPED, 0, result.name, why));
        }
    }

    private TestCase testCase(TestIdentifier node) {
        return testCase(node, suiteOf(node));
    }

    private TestCase testCase(TestIdentifier node, String suite) {
        return names.testCase(node, suite);
    }

    private void close(TestIdentifier node) {
        if (!node.isTest()) {
            run.events.stepFinished(testCase(node, ""));
        }
        closeSuite(node.getUniqueId());
    }

    private void openReportedSuite(TestIdentifier node, List<Report> reports) {
        for (Report set : only(Report.Kind.SET_STARTED, reports)) {
            openSuite(node.isTest() ? plan.getParent(node).orElse(node) : node, set.name);
        }
    }

    private String suiteOf(TestIdentifier node) {
        String open = openSuiteAbove(node);
        if (!open.isEmpty()) {
            return open;
        }
        TestIdentifier suite = names.suiteNode(node);
        openSuite(suite, ReportName.of(names.className(suite), ""));
        return suite.getUniqueId();
    }

    private String openSuiteAbove(TestIdentifier node) {
        for (TestIdentifier next : names.lineage(node)) {
            if (openSuites.contains(next.getUniqueId())) {
                return next.getUniqueId();
            }
        }
        return "";
    }

    /** Synchronized so that no other thread reports a test into the suite before it has been announced. */
    private synchronized void openSuite(TestIdentifier node, ReportName name) {
        if (!openSuites.contains(node.getUniqueId())) {
            run.events.suiteStarted(node.getUniqueId(), name);
            openSuites.add(node.getUniqueId());
        }
    }

    private void closeSuite(String id) {
        if (openSuites.remove(id)) {
            run.events.suiteFinished(id);
        }
    }

    private static List<Report> only(Report.Kind kind, List<Report> reports) {
        List<Report> matching = new ArrayList<>(reports);
        matching.removeIf(report -> report.kind != kind);
        return matching;
    }

    private static Outcome outcome(TestExecutionResult result) {
        switch (result.getStatus()) {
            case SUCCESSFUL:
                return Outcome.PASSED;
            case ABORTED:
                return Outcome.SKIPPED;
            default:
                return result.getThrowable().orElse(null) instanceof AssertionError ? Outcome.FAILURE : Outcome.ERROR;
        }
    }
}
