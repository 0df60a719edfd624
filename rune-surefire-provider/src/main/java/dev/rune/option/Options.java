package dev.rune.option;

import static dev.rune.option.Option.Scope.BUILD;
import static dev.rune.option.Option.Scope.MODULE;
import static dev.rune.option.Option.Scope.NARROWING;

import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Declares all of Rune's options. */
public final class Options {
    private static final List<Option<?>> DECLARED = new ArrayList<>();

    public static final Option<Boolean> SKIP = declare(Topic.SET_UP, "rune.skip", ValueType.FLAG, "false", MODULE)
            .meaning("Stock Maven, exactly. In a module's POM: stock Surefire for that module.");
    public static final Option<Optional<Path>> HOME = declare(
                    Topic.SET_UP, "rune.home", ValueType.PATH, "~/.m2/rune", BUILD)
            .meaning("The folder of the cache, and where Rune remembers durations, and failed and flaky tests.");

    public static final Option<String> FILTER = declare(Topic.CHOOSING, "rune.filter", ValueType.TEXT, "", NARROWING)
            .unset("all tests")
            .meaning(
                    "Runs the tests with any of these in their name, such as CartTest,#adds[3], but not those after a !. One that matches nothing fails the build.");
    public static final Option<Boolean> EXACT = declare(Topic.CHOOSING, "rune.exact", ValueType.FLAG, "false", BUILD)
            .meaning("Each entry of rune.filter is the whole name of a test or a class.");
    public static final Option<Boolean> FAILED = declare(
                    Topic.CHOOSING, "rune.failed", ValueType.FLAG, "false", NARROWING)
            .meaning("Runs only the tests that failed last time, or everything once none is left.");
    public static final Option<Boolean> IMPACTED = declare(
                    Topic.CHOOSING, "rune.impacted", ValueType.FLAG, "false", NARROWING)
            .meaning(
                    "Runs only the test classes that are new, have failed, or use something that has changed since they ran.");
    public static final Option<Boolean> NO_RUN = declare(
                    Topic.CHOOSING, "rune.noRun", ValueType.FLAG, "false", NARROWING)
            .meaning("Compiles the selected tests, and runs none.");
    public static final Option<String> AFFECTED = declare(
                    Topic.CHOOSING, "rune.affected", ValueType.BASE, "", NARROWING)
            .unset("all modules")
            .meaning(
                    "A git base. Tests the modules changed since, and those that use them. Bare: a pull request's target, or HEAD~1.");
    public static final Option<String> AFFECTED_DIRECT = declare(
                    Topic.CHOOSING, "rune.affectedDirect", ValueType.BASE, "", NARROWING)
            .unset("all modules")
            .meaning("The same, without the modules that only depend on a changed one.");
    public static final Option<List<String>> AFFECTED_IGNORE = declare(
                    Topic.CHOOSING, "rune.affected.ignore", ValueType.ITEMS, "", BUILD)
            .unset("every file counts")
            .meaning("Files, folders or globs, separated by commas, whose changes affect no module.");

    public static final Option<Boolean> VERBOSE = declare(
                    Topic.REPORTS, "rune.verbose", ValueType.FLAG, "false", MODULE)
            .meaning("A line for every test, with its time.");
    public static final Option<Boolean> CAPTURE = declare(Topic.REPORTS, "rune.capture", ValueType.FLAG, "true", MODULE)
            .meaning("If false, tests' output is also shown as it is written.");
    public static final Option<Boolean> EXPLAIN = declare(
                    Topic.REPORTS, "rune.explain", ValueType.FLAG, "false", MODULE)
            .meaning(
                    "Says which input made a module's tests or compiler run, or why they are skipped or can't be cached.");
    public static final Option<Optional<Path>> HTML = declare(
                    Topic.REPORTS, "rune.html", ValueType.PATH_OR_NONE, "target/rune/report.html", BUILD)
            .meaning("One self-contained page with the results and a timeline of the build, or none.");
    public static final Option<Optional<Path>> JSON = declare(Topic.REPORTS, "rune.json", ValueType.PATH, "", BUILD)
            .unset("not written, except by rune:merge")
            .meaning("A file for the event stream, one JSON object a line. The value - means standard output.");
    public static final Option<Optional<Path>> JUNIT = declare(Topic.REPORTS, "rune.junit", ValueType.PATH, "", BUILD)
            .unset("not written, except by rune:merge")
            .meaning("One JUnit XML file with the tests of all modules, besides the usual reports.");

    public static final Option<Optional<Boolean>> FAIL_FAST = declare(
                    Topic.STOPPING, "rune.failFast", ValueType.OPTIONAL_FLAG, "", BUILD)
            .unset("as Maven's -ff, -fae or -fn")
            .meaning(
                    "If true, the first failing test stops the build. If false, every test that can be built runs before it fails.");
    public static final Option<Long> TIMEOUT = declare(Topic.STOPPING, "rune.timeout", ValueType.DURATION, "", MODULE)
            .unset("Surefire's forkedProcessTimeoutInSeconds, or else no limit")
            .meaning("The limit for one module's test run.");
    public static final Option<Long> TEST_TIMEOUT = declare(
                    Topic.STOPPING, "rune.testTimeout", ValueType.DURATION, "", MODULE)
            .unset("no limit")
            .meaning("The limit for one test, or one class's set-up or tear-down.");
    public static final Option<Long> SLOW = declare(Topic.STOPPING, "rune.slow", ValueType.DURATION, "60s", MODULE)
            .meaning("A test that has run this long is named, and its stacks are saved.");
    public static final Option<LeakPolicy> LEAKS = declare(
                    Topic.STOPPING, "rune.leaks", ValueType.oneOf(LeakPolicy.class), "warn", MODULE)
            .meaning("For threads and processes that a class leaves behind: warn, fail or off.");

    public static final Option<Optional<Integer>> RETRIES = declare(
                    Topic.FLAKES, "rune.retries", ValueType.OPTIONAL_COUNT, "", MODULE)
            .unset("rerunFailingTestsCount, with Surefire's rules")
            .meaning("Further attempts for a failed test.");
    public static final Option<Integer> MAX_FAILURES = declare(
                    Topic.FLAKES, "rune.retries.maxFailures", ValueType.count(0), "20", BUILD)
            .meaning(
                    "With more failures than this in a run, retrying stops. Surefire's reruns stop only if this is set.");
    public static final Option<Long> CLASSIFY_FOR = declare(
                    Topic.FLAKES, "rune.retries.classifyFor", ValueType.DURATION, "2m", BUILD)
            .meaning("The time that a run may spend looking for polluters.");
    public static final Option<Optional<Path>> QUARANTINE = declare(
                    Topic.FLAKES, "rune.quarantine", ValueType.PATH, "", BUILD)
            .unset("every failure counts")
            .meaning("A file of tests that run and are reported, but don't fail the build.");
    public static final Option<Boolean> FAIL_ON_FLAKY = declare(
                    Topic.FLAKES, "rune.failOnFlaky", ValueType.FLAG, "false", MODULE)
            .meaning("A flaky test fails the build.");
    public static final Option<Integer> REPEAT = declare(Topic.FLAKES, "rune.repeat", ValueType.count(1), "1", MODULE)
            .meaning("Runs each selected test this many times, and reports its failure rate.");

    public static final Option<Optional<Integer>> JOBS = declare(Topic.SPEED, "rune.jobs", ValueType.JOBS, "", BUILD)
            .unset("the CPUs up to 32, or more if -T, forkCount or rune.testJobs is")
            .meaning("One budget for build steps and test JVMs, such as 8 or 1.5C.");
    public static final Option<Optional<Integer>> TEST_JOBS = declare(
                    Topic.SPEED, "rune.testJobs", ValueType.JOBS, "", BUILD)
            .unset("what -T, forkCount and rune.schedule allow")
            .meaning("Test JVMs that may run at once. Above 1, modules' tests run side by side.");
    public static final Option<Schedule> SCHEDULE = declare(
                    Topic.SPEED, "rune.schedule", ValueType.oneOf(Schedule.class), "modules", MODULE)
            .meaning(
                    "With modules, a module's classes share JVMs as under Surefire. With classes, batches from all modules spread over every slot.");
    public static final Option<String> GROUP = declare(Topic.SPEED, "rune.group", ValueType.NAME, "", MODULE)
            .unset("in no group")
            .meaning("Modules with the same group name never run tests at the same time.");
    public static final Option<Set<String>> SAFE_GOALS = declare(
                    Topic.SPEED, "rune.safeGoals", ValueType.GOALS, "", MODULE)
            .unset("only the goals that Rune knows")
            .meaning("More plugin:goal names, separated by commas, that may run beside tests.");
    public static final Option<Boolean> OVERLAP = declare(Topic.SPEED, "rune.overlap", ValueType.FLAG, "true", MODULE)
            .meaning(
                    "If false, each of the module's goals waits for all tests that stock Maven would have run before it.");
    public static final Option<Boolean> TUNE_JVM = declare(Topic.SPEED, "rune.tuneJvm", ValueType.FLAG, "true", MODULE)
            .meaning(
                    "Lets Rune tune the JIT compiler of test JVMs, of forked compilers, and of Maven unless it is a daemon."
                            + " Your own flags win.");

    public static final Option<Boolean> CACHE = declare(Topic.CACHING, "rune.cache", ValueType.FLAG, "false", MODULE)
            .meaning("Reuses a module's passing results while all that its tests read is unchanged.");
    public static final Option<Optional<Boolean>> COMPILE_CACHE = declare(
                    Topic.CACHING, "rune.compileCache", ValueType.OPTIONAL_FLAG, "", MODULE)
            .unset("true under Rune's goals with no packaging phase, and otherwise as rune.cache")
            .meaning(
                    "Reuses compiled classes whose inputs are unchanged, and after an edit compiles only what it affects.");
    public static final Option<Optional<Boolean>> CACHE_GOALS = declare(
                    Topic.CACHING, "rune.cache.goals", ValueType.OPTIONAL_FLAG, "", MODULE)
            .unset("as rune.cache")
            .meaning("rune:test passes over linters and writers of manifests while their files are unchanged.");
    public static final Option<List<String>> CACHE_INPUTS = declare(
                    Topic.CACHING, "rune.cache.inputs", ValueType.ITEMS, "", MODULE)
            .unset("only what Rune sees tests use")
            .meaning(
                    "More inputs of a module's tests, separated by commas: paths or globs, env:NAME and property:name.");
    public static final Option<List<String>> CACHE_IGNORE = declare(
                    Topic.CACHING, "rune.cache.ignore", ValueType.ITEMS, "", MODULE)
            .unset("all that tests use counts")
            .meaning("What is no input, though tests use it: the same, or process:name, network:host and native:name.");
    public static final Option<Boolean> CACHE_EXCLUDE = declare(
                    Topic.CACHING, "rune.cache.exclude", ValueType.FLAG, "false", MODULE)
            .meaning("The module's tests always run, whatever rune.cache is.");
    public static final Option<Boolean> CACHE_FAILSAFE = declare(
                    Topic.CACHING, "rune.cache.failsafe", ValueType.FLAG, "false", MODULE)
            .meaning("rune.cache applies to Failsafe's tests too.");
    public static final Option<Optional<URI>> CACHE_REMOTE = declare(
                    Topic.CACHING, "rune.cache.remote", ValueType.URL, "", BUILD)
            .unset("the local cache only")
            .meaning("The URL of a shared HTTP cache. It is only read, unless rune.cache.push is set.");
    public static final Option<Boolean> CACHE_PUSH = declare(
                    Topic.CACHING, "rune.cache.push", ValueType.FLAG, "false", BUILD)
            .meaning("Sends this build's entries to the shared cache.");
    public static final Option<Long> CACHE_MAX_SIZE = declare(
                    Topic.CACHING, "rune.cache.maxSize", ValueType.SIZE, "5g", BUILD)
            .meaning("The bound of the local cache. What was used longest ago is evicted.");

    public static final Option<Optional<Shard>> SHARD = declare(
                    Topic.SHARDS, "rune.shard", ValueType.SHARD, "", NARROWING)
            .unset("the whole build")
            .meaning("As k/n, runs the kth of n parts of the reactor's test classes.");
    public static final Option<Boolean> SHARD_WHOLE = declare(
                    Topic.SHARDS, "rune.shard.whole", ValueType.FLAG, "false", MODULE)
            .meaning("All of the module's classes run in one shard.");
    public static final Option<Optional<Path>> TIMINGS = declare(
                    Topic.SHARDS, "rune.timings", ValueType.PATH, "", BUILD)
            .unset("times are guessed from the test sources")
            .meaning("An earlier rune.json file. It balances shards, and stands in for history where there is none.");
    public static final Option<Optional<Path>> FROM = declare(Topic.SHARDS, "rune.from", ValueType.PATH, "", BUILD)
            .unset("required by rune:merge")
            .meaning("The folder of the shards' rune.json files, which rune:merge reads.");

    public static final Option<Optional<BigDecimal>> COVERAGE_FAIL_UNDER = declare(
                    Topic.COVERAGE, "rune.coverage.failUnder", ValueType.PERCENT, "", MODULE)
            .unset("no threshold")
            .meaning(
                    "rune:coverage fails if less than this percentage of all lines has run. With -D it implies that goal.");
    public static final Option<String> COVERAGE_BASE = declare(
                    Topic.COVERAGE, "rune.coverage.base", ValueType.BASE, "", BUILD)
            .unset("a pull request's target, or none")
            .meaning(
                    "A git base. Coverage of the lines changed since is reported too. With -D it implies rune:coverage.");
    public static final Option<Optional<BigDecimal>> COVERAGE_FAIL_UNDER_CHANGED = declare(
                    Topic.COVERAGE, "rune.coverage.failUnderChanged", ValueType.PERCENT, "", BUILD)
            .unset("no threshold")
            .meaning("As rune.coverage.failUnder, for the changed lines. A change without lines of code passes.");
    public static final Option<String> COVERAGE_EXCLUDE = declare(
                    Topic.COVERAGE, "rune.coverage.exclude", ValueType.REGEX, "", BUILD)
            .unset("every file counts")
            .meaning("A regular expression. Coverage leaves out the source files in whose paths it is found.");
    public static final Option<Boolean> COVERAGE_SHOW_MISSING = declare(
                    Topic.COVERAGE, "rune.coverage.showMissing", ValueType.FLAG, "false", BUILD)
            .meaning("The coverage table also has the lines that did not run.");
    public static final Option<Optional<Path>> COVERAGE_LCOV = coverageReport("lcov", "lcov.info", "The LCOV file");
    public static final Option<Optional<Path>> COVERAGE_JSON = coverageReport("json", "coverage.json", "The JSON file");
    public static final Option<Optional<Path>> COVERAGE_COBERTURA =
            coverageReport("cobertura", "cobertura.xml", "The Cobertura file");
    public static final Option<Optional<Path>> COVERAGE_XML = coverageReport("xml", "jacoco.xml", "JaCoCo's XML file");
    public static final Option<Optional<Path>> COVERAGE_HTML =
            coverageReport("html", "html", "The folder of JaCoCo's pages");

    public static final Option<List<String>> HARNESS = declare(Topic.KINDS, "rune.harness", ValueType.ITEMS, "", MODULE)
            .unset("no class is a harness")
            .meaning("Globs of test classes, separated by commas, whose main method passes by exiting 0.");
    public static final Option<List<String>> ARGS = declare(Topic.KINDS, "rune.args", ValueType.WORDS, "", MODULE)
            .unset("no arguments")
            .meaning("Arguments for harness classes, or for JMH under rune:bench.");
    public static final Option<List<String>> FIXTURES = declare(
                    Topic.KINDS, "rune.fixtures", ValueType.CLASSES, "", MODULE)
            .unset("nothing is started")
            .meaning("Classes, separated by commas, that are started once a run and give the tests system properties.");
    public static final Option<Long> FIXTURES_TIMEOUT = declare(
                    Topic.KINDS, "rune.fixtures.timeout", ValueType.DURATION, "", MODULE)
            .unset("rune.testTimeout, or else 10m")
            .meaning("The limit for a fixture to start, and again to close.");
    public static final Option<Boolean> DOCTESTS = declare(
                    Topic.KINDS, "rune.doctests", ValueType.FLAG, "false", MODULE)
            .meaning("Runs the Javadoc examples that are marked as doctest.");
    public static final Option<List<String>> COLOCATED = declare(
                    Topic.KINDS, "rune.colocated", ValueType.ITEMS, "", MODULE)
            .unset("no main source is a test")
            .meaning("Globs, separated by commas, of tests that live beside main sources and stay out of the jar.");
    public static final Option<Optional<Path>> BENCH_JSON = declare(
                    Topic.KINDS, "rune.bench.json", ValueType.PATH_OR_NONE, "target/rune/bench.json", BUILD)
            .meaning("JMH's results under rune:bench, or none.");

    private Options() {}

    public static List<Option<?>> all() {
        return Collections.unmodifiableList(DECLARED);
    }

    private static <T> Draft<T> declare(
            Topic topic, String name, ValueType<T> type, String defaultText, Option.Scope scope) {
        return (whenUnset, meaning) -> {
            Option<T> option = new Option<>(topic, name, type, defaultText, whenUnset, scope, meaning);
            DECLARED.add(option);
            return option;
        };
    }

    private interface Draft<T> {
        Option<T> finish(String whenUnset, String meaning);

        /** Says what holds while an option that has no default value is not set. */
        default Draft<T> unset(String text) {
            return (replaced, meaning) -> finish(text, meaning);
        }

        default Option<T> meaning(String text) {
            return finish("", text);
        }
    }

    private static Option<Optional<Path>> coverageReport(String format, String usualName, String what) {
        return declare(
                        Topic.COVERAGE,
                        "rune.coverage." + format,
                        ValueType.PATH_OR_NONE,
                        "target/rune/coverage/" + usualName,
                        BUILD)
                .meaning(what + " that rune:coverage writes, or none.");
    }
}
