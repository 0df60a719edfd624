package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.option.Options;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.TestSpec;
import java.util.List;
import java.util.Optional;

/** Decides whether an execution's tests run, are reused or are skipped, and says why. It reads no file and starts nothing. */
public final class Planner {
    static final String REAL_RUN = "a debugger, rune.failed or rune.repeat asks for a real run";

    private final BuildSpec build;
    private final List<Selector> selectors;

    public Planner(BuildSpec build, List<Selector> selectors) {
        this.build = build;
        this.selectors = selectors.stream().filter(Selector::isOn).collect(toList());
    }

    /** Says why an execution is not even begun, so that Maven fires no event for its goal. */
    public Optional<String> skips(TestSpec spec) {
        if (!build.tests(spec.module)) {
            return Optional.of(spec.module.isChosen ? "rune.noRun is set" : "no change affects its module");
        }
        if (build.request.runsOnlyBenchmarks() && !spec.is(TestSpec.Trait.BENCHMARK)) {
            return Optional.of("rune:bench runs only benchmarks");
        }
        return selectors.stream()
                .flatMap(selector -> selector.skips(spec).stream())
                .findFirst();
    }

    /** True if a selector needs the execution's classes. Otherwise {@link Inventory#UNREAD} will do. */
    public boolean readsClasses() {
        return selectors.stream().anyMatch(Selector::readsClasses);
    }

    /** True if Rune is to deal the execution's classes to its JVMs, in place of Surefire. */
    public boolean dealsClasses(TestSpec spec) {
        return spec.module.spreadsClasses()
                && !spec.is(TestSpec.Trait.OWN_KIND)
                && !spec.is(TestSpec.Trait.DEBUGGED)
                && selectors.stream().allMatch(Selector::allowsBatches);
    }

    /** True if the build runs every test of the module that history may remember as failed. */
    public boolean runsAll(ModuleSpec module) {
        return build.tests(module) && !build.request.isListing() && !build.request.runsOnlyBenchmarks() && !isPartial();
    }

    /** Plans an execution. If {@link TestPlan#mayReuse} is true, {@link TestPlan#given} then adds the cache's answer. */
    public TestPlan plan(TestSpec spec, Inventory found) {
        Choice choice = new Choice(found);
        selectors.forEach(selector -> selector.narrow(spec, choice));
        if (found.is(Inventory.Trait.ALL_CLAIMED)) {
            choice.skip("all its classes are tests of another kind");
        }
        if (found.tests != null) {
            // Where all the wanted tests are gone, as after a rename, the others run.
            boolean anyLeft = found.tests.stream().anyMatch(test -> choice.bounds.wants(test.address));
            choice.tests.removeIf(test -> anyLeft && !choice.bounds.wants(test.address));
            if (choice.tests.isEmpty()) {
                choice.skip("it has no test that this build asks for");
            }
        }
        boolean whole = !isPartial() && !choice.isPartial && !spec.is(TestSpec.Trait.FILTERED);
        if (choice.whyEmpty.isPresent()) {
            return new TestPlan(TestPlan.Action.SKIP, skipped(spec, choice.whyEmpty.get()), false, whole, choice);
        }
        TestPlan.Action action = build.request.isListing() ? TestPlan.Action.LIST : TestPlan.Action.RUN;
        if (spec.is(TestSpec.Trait.WITHOUT_CLASSES)) {
            return new TestPlan(action, "", false, whole, choice);
        }
        Optional<String> refusal = whyNotCached(spec, choice);
        return new TestPlan(
                action, refusal.map(why -> "is not cached: " + why).orElse(""), refusal.isEmpty(), whole, choice);
    }

    /** Words the reason for a skip. It is empty for an execution without classes, which is not worth a line. */
    public static String skipped(TestSpec spec, String why) {
        return spec.is(TestSpec.Trait.WITHOUT_CLASSES) ? "" : "is skipped: " + why;
    }

    private boolean isPartial() {
        return selectors.stream().anyMatch(Selector::isPartial);
    }

    private static Optional<String> whyNotCached(TestSpec spec, Choice choice) {
        if (spec.is(TestSpec.Trait.OWN_KIND)) {
            return Optional.of("only Surefire's and Failsafe's tests are");
        }
        if (!spec.options.get(Options.CACHE)) {
            return Optional.of("rune.cache is off");
        }
        if (spec.options.get(Options.CACHE_EXCLUDE)) {
            return Optional.of("rune.cache.exclude is set");
        }
        if (spec.is(TestSpec.Trait.FAILSAFE) && !spec.options.get(Options.CACHE_FAILSAFE)) {
            return Optional.of("its tests are Failsafe's, and rune.cache.failsafe is not set");
        }
        return choice.whyRealRun.or(() -> Optional.of(REAL_RUN)
                .filter(asked -> spec.is(TestSpec.Trait.DEBUGGED) || spec.options.get(Options.REPEAT) > 1));
    }
}
