package dev.rune.run.read;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.Attachment;
import dev.rune.addons.Attachments;
import dev.rune.addons.JvmAddon;
import dev.rune.inputs.BuildCache;
import dev.rune.inputs.impact.ImpactWork;
import dev.rune.kinds.OwnGoal;
import dev.rune.kinds.OwnTests;
import dev.rune.kinds.PlannedTests;
import dev.rune.kinds.TestKind;
import dev.rune.maven.surefire.ScanPatterns;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.maven.surefire.TestClasses;
import dev.rune.model.Survey;
import dev.rune.plan.DeclaredTests;
import dev.rune.plan.Impact;
import dev.rune.plan.Inventory;
import dev.rune.plan.Planner;
import dev.rune.plan.TestPlan;
import dev.rune.provider.batch.ClassGroups;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads what the planner needs of one execution: its spec, its tests and its attachments. */
public final class TestReader {
    private final Round round;
    private final Planner planner;
    private final List<TestKind> kinds;
    private final List<JvmAddon> addons;
    private final BuildCache cache;

    public TestReader(Round round, Planner planner, List<TestKind> kinds, List<JvmAddon> addons, BuildCache cache) {
        this.cache = cache;
        this.round = round;
        this.planner = planner;
        this.kinds = kinds;
        this.addons = addons;
    }

    public TestSpec spec(SurefireSettings settings) {
        boolean whole = addons.stream().anyMatch(addon -> addon.needsWholeModule(settings.project));
        return TestSpecs.of(settings, round.maven, whole);
    }

    /**
     * Call when the tests are about to run.
     *
     * @param stock true if Surefire runs the execution itself, and so all of it or nothing
     */
    public PlannedTests plan(TestSpec spec, SurefireSettings settings, boolean stock) throws IOException {
        Attachments attachments = new Attachments(addons, spec, settings, round.toolchains());
        boolean starts = attachments.any(Attachment::needsStart);
        Optional<TestKind> kind = OwnGoal.kindOf(settings.goal);
        if (kind.isEmpty()
                && !starts
                && !planner.readsClasses()
                && asked(spec).findAny().isEmpty()) {
            return new PlannedTests(
                    spec, settings, planner.plan(spec, Inventory.UNREAD), attachments, null, Optional.empty());
        }
        try (TestClasses classes = new TestClasses(settings, round.lifecycle.plugins)) {
            OwnTests own = kind.isEmpty() ? null : kind.get().find(round, spec.options, classes);
            Inventory found = own == null
                    ? inventory(spec, settings, classes, stock)
                    : Inventory.ofTests(own.all(), classes.askedFor());
            if (own == null && round.spec.recordsImpact()) {
                String obstacle = stock ? "it runs as stock" : classes.otherSource();
                found = found.with(
                        obstacle.isEmpty()
                                ? new ImpactWork(cache, spec, settings, attachments).judge()
                                : Impact.unjudged(obstacle));
            }
            TestPlan plan = planner.plan(spec, found);
            return new PlannedTests(
                    spec, settings, plan, attachments, own, starts ? plan.classesWithTests() : Optional.empty());
        }
    }

    /** Warns of the classes that no execution runs. Call after all of an execution's tests have run, or have been listed. */
    public void checkNeverRun(PlannedTests tests, Set<String> seenClasses, boolean anyJvm) {
        if (tests.spec.is(TestSpec.Trait.FAILSAFE) || tests.spec.is(TestSpec.Trait.OWN_KIND)) {
            return;
        }
        try (TestClasses classes = new TestClasses(tests.settings, round.lifecycle.plugins)) {
            new NeverRun(round, tests).check(classes, claimed(tests.spec, classes), seenClasses, anyJvm);
        } catch (IOException | RuntimeException e) {
            round.dispatcher.remark(tests.spec.execution, "warning", "Rune cannot look for tests that never run: " + e);
        }
    }

    private Inventory inventory(TestSpec spec, SurefireSettings settings, TestClasses classes, boolean stock)
            throws IOException {
        Optional<ScanPatterns> patterns = classes.patterns();
        Predicate<String> isClaimed = claimed(spec, classes);
        List<String> candidates = classes.all.stream()
                .filter(patterns.isEmpty() ? name -> true : patterns.get().candidates())
                .collect(toCollection(ArrayList::new));
        Set<String> claimed = candidates.stream().filter(isClaimed).collect(toSet());
        candidates.removeAll(claimed);
        Survey survey = ClassGroups.of(candidates, classes.files);
        boolean complete = classes.otherSource().isEmpty();
        String obstacle = complete ? survey.obstacle : classes.otherSource();
        boolean divisible = obstacle.isEmpty() && !stock && patterns.isPresent();
        // Surefire would complain that it has found nothing, where other kinds have taken what there is.
        boolean explained = settings.configuration.text("test").isEmpty()
                ? classes.all.stream().anyMatch(isClaimed)
                : !claimed.isEmpty();
        Map<Inventory.Trait, Boolean> traits = Map.of(
                Inventory.Trait.INDIVISIBLE,
                !divisible,
                Inventory.Trait.INCOMPLETE,
                !complete,
                Inventory.Trait.OPAQUE,
                classes.hasUnknownEngine(),
                Inventory.Trait.ALL_CLAIMED,
                explained && candidates.isEmpty() && complete);
        return new Inventory(
                divisible ? survey.groups : List.of(candidates),
                claimed,
                stock ? "" : obstacle,
                TestSpecs.thatHold(traits),
                name -> DeclaredTests.of(classes.files, name),
                null);
    }

    private Stream<TestKind> asked(TestSpec spec) {
        return kinds.stream()
                .filter(kind -> kind.askedBy(round.spec.request, spec.options).isPresent());
    }

    private Predicate<String> claimed(TestSpec spec, TestClasses classes) {
        return asked(spec).map(kind -> kind.claims(spec.options, classes.files)).reduce(name -> false, Predicate::or);
    }
}
