package dev.rune.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.Results;
import dev.rune.history.FailedTests;
import dev.rune.history.HomeFolder;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.option.OptionValues;
import dev.rune.plan.TestPlan.Action;
import dev.rune.plan.shard.RunTimings;
import dev.rune.report.Dispatcher;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.Request;
import dev.rune.spec.TestSpec;
import dev.rune.spec.TestSpec.Trait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static final String MODULE = "shop:core";
    private static final String EXECUTION = "surefire@default-test";
    private static final List<String> CLASSES =
            List.of("a.CartTest", "a.PriceTest", "a.StockTest", "a.TaxTest", "a.UserTest");

    private final Properties given = new Properties();
    private final Request request = new Request();
    private final List<Selector> added = new ArrayList<>();

    @TempDir
    private Path home;

    @Test
    void aPlainBuildRunsEverythingWithoutReadingAClass() {
        assertThat(planner().readsClasses()).isFalse();
        assertThat(planner().skips(spec())).isEmpty();
        TestPlan plan = planner().plan(spec(), Inventory.UNREAD);
        assertThat(plan.action).isEqualTo(Action.RUN);
        assertThat(plan.isWhole).isTrue();
        assertThat(plan.leftOut).isEmpty();
        assertThat(plan.reason).isEqualTo("is not cached: rune.cache is off");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rune.cache.exclude | true | FILTERED | rune.cache.exclude is set
            rune.repeat        | 2    | FILTERED | asks for a real run
            rune.filter        | Cart | FILTERED | asks for a real run
            rune.verbose       | true | DEBUGGED | asks for a real run
            rune.verbose       | true | FAILSAFE | rune.cache.failsafe is not set
            rune.verbose       | true | OWN_KIND | only Surefire's and Failsafe's tests are
            """)
    void theCacheIsAskedUnlessThereIsAReasonNotTo(String option, String value, Trait trait, String reason) {
        given.put("rune.cache", "true");
        TestPlan cached = plan();
        assertThat(cached.mayReuse).isTrue();
        assertThat(cached.given(true, "").action).isEqualTo(Action.REUSE);
        assertThat(cached.given(false, "runs: A.class has changed").startsJvms())
                .isTrue();

        given.put(option, value);

        assertThat(plan(trait).mayReuse).isFalse();
        assertThat(plan(trait).reason).startsWith("is not cached: ").contains(reason);
    }

    @Test
    void aFilterLeavesOutClassesAndAsksAJvmOnlyAboutMethods() {
        given.put("rune.filter", "CartTest");
        assertThat(kept(plan())).containsExactly("a.CartTest");
        assertThat(plan().search.needsListing).isFalse();
        assertThat(plan().isWhole).isFalse();

        given.put("rune.filter", "TaxTest#adds");
        assertThat(kept(plan())).containsExactly("a.TaxTest");
        assertThat(plan().search.needsListing).isTrue();

        given.put("rune.filter", "Nothing");
        assertThat(plan().action).isEqualTo(Action.SKIP);
        assertThat(plan().reason).isEqualTo("is skipped: rune.filter matches none of its tests");
        // Class files don't tell what Cucumber calls its tests.
        assertThat(kept(planner().plan(spec(), classes(Inventory.Trait.OPAQUE))))
                .isEqualTo(CLASSES);
    }

    @Test
    void aFilterThatMatchesNowhereFailsTheBuildWithTheNearestNames() {
        given.put("rune.filter", "CartTset");
        FilterMatches matches = new FilterMatches(build());

        plan().announce(Results.CORE, new Dispatcher(List.of()), matches);

        assertThat(matches.complaints(false))
                .singleElement()
                .asString()
                .contains("No test matches 'CartTset'", "a.CartTest#adds");
    }

    @Test
    void aListAddsItsEntriesAndTakesAwayItsExclusions() {
        given.put("rune.filter", "Cart, Tax, User, !a.User");
        assertThat(kept(plan())).containsExactly("a.CartTest", "a.TaxTest");
        assertThat(plan().search.needsListing).isFalse();

        given.put("rune.filter", "!Cart,!TaxTest#adds");
        assertThat(kept(plan())).containsExactly("a.PriceTest", "a.StockTest", "a.TaxTest", "a.UserTest");
        assertThat(plan().search.needsListing).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cart,Tax          | true  | No test matches 'Tax'
            Cart,#adds[2]     | true  | No test matches '#adds[2]'
            Cart,!#slow       | true  | No test matches '#slow'
            Cart,Tax,!TaxTest | true  | none
            !Tax              | true  | none
            Cart,!Test        | false | No test is left by 'Cart,!Test'
            ','               | false | No test matches ','
            """)
    void eachEntryOfAListMustMatch(String filter, boolean cartRan, String complaint) {
        given.put("rune.filter", filter);
        FilterMatches matches = new FilterMatches(build());
        plan().announce(Results.CORE, new Dispatcher(List.of()), matches);

        matches.ran(
                () -> cartRan ? List.of(new TestResult(TestCase.own("a.CartTest", "adds"), List.of(), 0)) : List.of());

        assertThat(matches.complaints(false).stream().findFirst().orElse("none"))
                .startsWith(complaint);
    }

    @Test
    void shardsTakeEachClassOnceAndAModuleThatIsKeptWholeTogether() {
        List<String> divided = new ArrayList<>();
        List<Action> whole = new ArrayList<>();
        for (int shard = 1; shard <= 3; shard++) {
            given.put("rune.shard", shard + "/3");
            divided.addAll(kept(plan()));
            whole.add(plan(Trait.KEPT_WHOLE).action);
            assertThat(plan().isWhole).isFalse();
        }
        assertThat(divided).containsExactlyInAnyOrderElementsOf(CLASSES);
        assertThat(whole).containsExactlyInAnyOrder(Action.RUN, Action.SKIP, Action.SKIP);
    }

    @Test
    void runeFailedRunsWhatFailedOrElseEverything() {
        given.put("rune.failed", "true");
        given.put("rune.schedule", "classes");
        assertThat(plan().bounds.isAssigned()).isTrue();
        assertThat(planner().dealsClasses(spec())).isTrue();

        TestCase test = TestCase.own("a.CartTest", "adds");
        Attempt failure = new Attempt(Outcome.FAILURE, 1, ReportName.of("a.CartTest", "adds"), Problem.NONE);
        FailedTests failed = failedTests();
        failed.executionFinished(MODULE, EXECUTION, List.of(new TestResult(test, List.of(failure), 0)), true);
        failed.save();

        assertThat(plan().bounds.wants(test.address)).isTrue();
        assertThat(plan().bounds.wants(TestCase.own("a.TaxTest", "adds").address))
                .isFalse();
        assertThat(planner().dealsClasses(spec())).isFalse();
        assertThat(planner().skips(new TestSpec(module(), "failsafe@default", Results.CORE, "", Set.of())))
                .contains("none of its tests failed last time");
    }

    @Test
    void modesAndUnchosenModulesAreDecidedBeforeAnyClassIsRead() {
        request.ask(Set.of(Request.Mode.BENCH), false);
        assertThat(planner().skips(spec())).contains("rune:bench runs only benchmarks");
        assertThat(planner().skips(spec(Trait.BENCHMARK))).isEmpty();
        assertThat(planner().runsAll(module())).isFalse();

        request.testOnly(Set.of("shop:other"), "");
        assertThat(planner().skips(spec(Trait.BENCHMARK))).contains("no change affects its module");
    }

    @Test
    void aListingNamesTheChosenTestsOfAKindThatKnowsThem() {
        request.ask(Set.of(Request.Mode.LIST), false);
        given.put("rune.filter", "Tax");
        Inventory harnesses = Inventory.ofTests(
                CLASSES.stream().map(name -> TestCase.own(name, "main")).toList(), name -> true);

        TestPlan plan = planner().plan(spec(Trait.OWN_KIND), harnesses);

        assertThat(plan.action).isEqualTo(Action.LIST);
        assertThat(plan.tests).extracting(NameFilter::nameOf).containsExactly("a.TaxTest#main");
    }

    @Test
    void aNewSelectorIsOneClassAndNarrowsWithTheOthers() {
        added.add(new Selector() {
            @Override
            public boolean isOn() {
                return true;
            }

            @Override
            public void narrow(TestSpec spec, Choice choice) {
                choice.keepGroups(group -> group.get(0).contains("a.T"), "no class starts with T");
            }
        });
        assertThat(kept(plan())).containsExactly("a.TaxTest");
        assertThat(plan().isWhole).isFalse();

        given.put("rune.filter", "Cart");
        assertThat(plan().reason).isEqualTo("is skipped: no class starts with T");
    }

    @Test
    void theImpactedClassesRunWithTheLikeliestToFailSoonestFirst() {
        given.put("rune.impacted", "true");
        given.put("rune.cache", "true");
        List<String> change = List.of("a.Tax#of has changed");
        Inventory found = classes()
                .with(Impact.of(Map.of(
                        "a.CartTest", new Impact.OfClass(change, false, 900),
                        "a.PriceTest", new Impact.OfClass(List.of(), false, 1),
                        "a.StockTest", new Impact.OfClass(change, false, 10),
                        "a.TaxTest", new Impact.OfClass(change, true, 5000))));

        TestPlan plan = planner().plan(spec(), found);

        assertThat(plan.order).containsExactly("a.UserTest", "a.TaxTest", "a.StockTest", "a.CartTest");
        assertThat(plan.leftOut).containsExactly("a.PriceTest");
        assertThat(plan.reasonsOfClasses())
                .startsWith(
                        "a.UserTest runs: it is new, or has no recorded pass", "a.TaxTest runs: a.Tax#of has changed");
        assertThat(plan.isWhole).isFalse();
        assertThat(plan.mayReuse).isFalse();

        FailedTests failed = failedTests();
        failed.executionFinished(
                MODULE,
                EXECUTION,
                List.of(new TestResult(
                        Results.test("a.PriceTest", "adds"),
                        List.of(Results.attempt("adds", Outcome.FAILURE, Problem.of("no"))),
                        0)),
                true);
        failed.save();
        assertThat(planner().plan(spec(), found).order).hasSize(5).startsWith("a.PriceTest");
    }

    @Test
    void whatImpactCannotJudgeOrChooseRunsInFull() {
        given.put("rune.impacted", "true");
        Map<String, Impact.OfClass> recorded = new HashMap<>();
        CLASSES.forEach(name -> recorded.put(name, new Impact.OfClass(List.of(), false, 1)));
        assertThat(planner().plan(spec(), classes().with(Impact.of(recorded))).action)
                .isEqualTo(Action.SKIP);

        recorded.put(Impact.CLASSLESS, new Impact.OfClass(List.of("a.feature has changed"), false, 1));
        for (Impact impact : List.of(Impact.of(recorded), Impact.unjudged("pom.xml has changed"))) {
            TestPlan plan = planner().plan(spec(), classes().with(impact));
            assertThat(kept(plan)).isEqualTo(CLASSES);
            assertThat(plan.isWhole).isTrue();
        }
    }

    private TestPlan plan(Trait... traits) {
        return planner().plan(spec(traits), classes());
    }

    private Planner planner() {
        List<Selector> selectors = new ArrayList<>(List.of(
                new FailedSelector(build(), failedTests()),
                new ImpactSelector(build(), failedTests()),
                new ShardSelector(build(), RunTimings.NONE),
                new FilterSelector(build(), failedTests())));
        selectors.addAll(added);
        return new Planner(build(), selectors);
    }

    private FailedTests failedTests() {
        return new FailedTests(new HomeFolder(home, warning -> {}), "checkout", execution -> true);
    }

    private BuildSpec build() {
        return new BuildSpec(request, List.of("test"), module().options, given, List.of(MODULE), execution -> true);
    }

    private ModuleSpec module() {
        return new ModuleSpec(
                MODULE, new OptionValues(given, name -> null, new Properties(), "core"), request.tests(MODULE));
    }

    private TestSpec spec(Trait... traits) {
        return new TestSpec(module(), EXECUTION, Results.CORE, "", Set.of(traits));
    }

    private static Inventory classes(Inventory.Trait... traits) {
        return new Inventory(
                CLASSES.stream().map(List::of).toList(),
                Set.of(),
                "",
                Set.of(traits),
                name -> new DeclaredTests(name, List.of(name + "#adds", name + "#removes"), true),
                null);
    }

    private static List<String> kept(TestPlan plan) {
        return CLASSES.stream().filter(name -> !plan.leftOut.contains(name)).toList();
    }
}
