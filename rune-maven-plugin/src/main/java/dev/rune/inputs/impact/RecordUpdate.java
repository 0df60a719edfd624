package dev.rune.inputs.impact;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.Attachment;
import dev.rune.cache.store.Uncacheable;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.plan.Impact;
import dev.rune.plan.TestPlan;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Puts the classes that have run whole and passed into an execution's record, and takes out those that have not passed. */
final class RecordUpdate implements Attachment {
    private static final Pattern LOCAL_CLASS = Pattern.compile(".*\\$\\d.*");

    private final Round round;
    private final TestSpec spec;
    private final SurefireSettings settings;
    private final Path file;
    private final ImpactRecord record;
    private final Source source;

    /** Surefire's {@code test} parameter, or else empty. */
    private final String named;

    RecordUpdate(Round round, TestSpec spec, SurefireSettings settings, Path file, ImpactRecord record, Source source) {
        this.round = round;
        this.spec = spec;
        this.settings = settings;
        this.file = file;
        this.record = record;
        this.source = source;
        named = settings.configuration.text("test");
    }

    @Override
    public void testsEnded(TestPlan plan, List<TestResult> results, boolean complete) {
        Set<String> unpassed = classesWith(results, status -> status.isRed() || status == Status.FLAKY);
        // Tests without a class keep their facts, and history tells that they have failed.
        unpassed.remove(Impact.CLASSLESS);
        boolean wasEmpty = record.passes.isEmpty();
        try {
            if (complete && !plan.chosenClasses().isEmpty() && ranWholeClasses(plan, results)) {
                addPasses(source.read(), plan, results, unpassed);
            }
        } catch (IOException | RuntimeException e) {
            round.dispatcher.notice(
                    spec.execution.label + " is not recorded: " + Uncacheable.reason(e) + " (rune.impacted).");
        }
        record.passes.keySet().removeAll(unpassed);
        if (!wasEmpty || !record.passes.isEmpty()) {
            round.history.home.keep(file, record::write);
        }
    }

    /** False if something may have left out some of a class's tests, or changed its code as it ran. */
    private boolean ranWholeClasses(TestPlan plan, List<TestResult> results) {
        return plan.bounds.isAssigned()
                && !plan.search.needsListing
                && !spec.is(TestSpec.Trait.DEBUGGED)
                && !named.contains("#")
                && (settings.configuration.number("skipAfterFailureCount") == 0
                        || classesWith(results, Status::isRed).isEmpty());
    }

    private void addPasses(Findings findings, TestPlan plan, List<TestResult> results, Set<String> unpassed) {
        record.passes
                .keySet()
                .removeIf(name -> !name.equals(Impact.CLASSLESS) && !findings.classes.has(name.replace('.', '/')));
        Set<String> chosen =
                plan.chosenClasses().stream().map(TestCase::topLevel).collect(toSet());
        addClassless(findings, chosen, plan.leftOut.isEmpty() && named.isEmpty());

        Set<String> passed = new HashSet<>(chosen);
        passed.removeAll(unpassed);
        passed.removeIf(name -> !named.isEmpty() && hasMemberClass(name, findings.classes));
        Map<String, Long> millis =
                results.stream().collect(groupingBy(RecordUpdate::classOf, summingLong(TestResult::millis)));
        for (String name : passed) {
            record.passes.put(name, new ImpactRecord.Pass(findings.of(name), millis.getOrDefault(name, 0L)));
        }
        // A failure may be of a test that was skipped, or that a tag has left out.
        passed.removeAll(classesWith(results, Status.SKIPPED::equals));
        if (!spec.is(TestSpec.Trait.FILTERED)) {
            round.history.failed.classesPassed(spec.module.key, spec.key, passed);
        }
    }

    /** Records the tests of classes that Surefire did not choose as one. Unless all have run, their old facts stay too. */
    private void addClassless(Findings findings, Set<String> chosen, boolean allHaveRun) {
        ImpactRecord.Pass old = record.passes.remove(Impact.CLASSLESS);
        BitSet facts = old == null || allHaveRun ? new BitSet() : old.facts;
        findings.seenClasses().stream()
                .filter(name -> !chosen.contains(name))
                .forEach(name -> facts.or(findings.of(name)));
        if (!facts.isEmpty()) {
            record.passes.put(Impact.CLASSLESS, new ImpactRecord.Pass(facts, 0));
        }
    }

    /** A name in {@code -Dtest} may take a class without those nested in it, or one of those alone. */
    private static boolean hasMemberClass(String name, ProjectClasses classes) {
        return classes.nestOf(name.replace('.', '/')).stream()
                        .filter(LOCAL_CLASS.asMatchPredicate().negate())
                        .count()
                > 1;
    }

    private static Set<String> classesWith(List<TestResult> results, Predicate<Status> wanted) {
        return results.stream()
                .filter(result -> wanted.test(result.status()))
                .map(RecordUpdate::classOf)
                .collect(toCollection(HashSet::new));
    }

    private static String classOf(TestResult result) {
        return TestCase.topLevel(result.test.address.owner);
    }

    /** Reads what the JVMs have recorded, once they have ended. */
    interface Source {
        Findings read() throws IOException;
    }
}
