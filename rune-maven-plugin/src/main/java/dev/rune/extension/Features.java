package dev.rune.extension;

import dev.rune.addons.JvmAddon;
import dev.rune.addons.coverage.CoverageAddon;
import dev.rune.addons.fixture.FixtureAddon;
import dev.rune.addons.tuning.TuningAddon;
import dev.rune.kinds.TestKind;
import dev.rune.kinds.bench.BenchKind;
import dev.rune.kinds.doctest.DocTestKind;
import dev.rune.kinds.harness.HarnessKind;
import dev.rune.plan.FailedSelector;
import dev.rune.plan.FilterSelector;
import dev.rune.plan.ImpactSelector;
import dev.rune.plan.Selector;
import dev.rune.plan.ShardSelector;
import dev.rune.session.History;
import dev.rune.session.Round;
import dev.rune.session.RunReports;
import dev.rune.spec.BuildSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The one place where kinds of test, add-ons and selectors are registered. Each round gets its own. */
final class Features {
    private Features() {}

    /** Returns the kinds in the order in which a module runs them, after Surefire's tests. */
    static List<TestKind> kinds() {
        List<TestKind> kinds = new ArrayList<>();
        kinds.add(new HarnessKind());
        kinds.add(new DocTestKind());
        kinds.add(new BenchKind());
        return kinds;
    }

    static List<JvmAddon> addons(Round round, RunReports reports) throws IOException {
        List<JvmAddon> addons = new ArrayList<>();
        addons.add(new TuningAddon(round));
        addons.add(new FixtureAddon(round));
        addons.add(new CoverageAddon(round, reports.extras::attach));
        return addons;
    }

    /** Returns the selectors in order. Each narrows the tests that those before it have left. */
    static List<Selector> selectors(BuildSpec build, History history) {
        List<Selector> selectors = new ArrayList<>();
        selectors.add(new FailedSelector(build, history.failed));
        selectors.add(new ImpactSelector(build, history.failed));
        selectors.add(new ShardSelector(build, history.timings));
        selectors.add(new FilterSelector(build, history.failed));
        return selectors;
    }
}
