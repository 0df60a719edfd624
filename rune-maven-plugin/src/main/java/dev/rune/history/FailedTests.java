package dev.rune.history;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has failed and not passed since, in one checkout under one set of profiles. */
public final class FailedTests {
    private static final String KIND = "failed";
    /** Stands for the execution's name where a module has failed outside its tests. */
    public static final String WHOLE_MODULE = "";

    private final HomeFolder home;
    private final String key;
    private final Predicate<String> reachable;
    private final List<Entry> before;
    private final Set<Entry> now;
    private final Set<String> changedModules = new HashSet<>();
    private final Set<String> modulesWithRedTests = new HashSet<>();

    /** Reads the failures. {@code reachable} tells which executions this build's goals could run. */
    public FailedTests(HomeFolder home, String key, Predicate<String> reachable) {
        this.home = home;
        this.key = key;
        this.reachable = reachable;
        before = read();
        now = new LinkedHashSet<>(before);
    }

    /** The modules in which this build could run something that failed. */
    public Set<String> modules() {
        return before.stream()
                .filter(entry -> reachable.test(entry.execution))
                .map(entry -> entry.module)
                .collect(toSet());
    }

    /** Returns the tests to run again in an execution, or empty if nothing of it failed. */
    public Optional<Batch> selection(String module, String execution) {
        List<Address> failed = remembered(module, execution);
        boolean whole = failed.stream().anyMatch(address -> address.owner.isEmpty() && address.selector.isEmpty());
        return failed.isEmpty() ? Optional.empty() : Optional.of(whole ? Batch.ASSIGNED : Batch.of(failed));
    }

    /** Returns an execution's failed tests. A row has a fingerprint only if its name tells it from the other rows. */
    public List<Address> remembered(String module, String execution) {
        return before.stream()
                .filter(entry -> entry.isOf(module, execution) || entry.isOf(module, WHOLE_MODULE))
                .map(entry -> new Address(entry.owner, entry.selector, entry.fingerprint, Address.Kind.TEST))
                .collect(toList());
    }

    /** Returns the top-level classes of an execution's failures. The empty name stands for tests without a class. */
    public Set<String> classes(String module, String execution) {
        return before.stream()
                .filter(entry -> entry.isOf(module, execution))
                .map(entry -> TestCase.topLevel(entry.owner))
                .collect(toSet());
    }

    /** Forgets the failures in top-level classes that have run whole and passed, even of tests that are gone. */
    public synchronized void classesPassed(String module, String execution, Set<String> classes) {
        forget(entry -> entry.isOf(module, execution) && classes.contains(TestCase.topLevel(entry.owner)), module);
    }

    /** Records an execution's results. An exhaustive run also clears the failures of tests that it did not find. */
    public synchronized void executionFinished(
            String module, String execution, List<TestResult> results, boolean exhaustive) {
        Set<String> nameless = now.stream()
                .filter(entry -> entry.isOf(module, execution) && entry.fingerprint == 0)
                .map(entry -> entry.selector)
                .collect(toSet());
        if (now.stream().anyMatch(entry -> entry.isOf(module, execution))) {
            Predicate<Entry> settled = exhaustive ? entry -> true : settledBy(results);
            forget(entry -> entry.isOf(module, execution) && settled.test(entry), module);
        }
        List<TestResult> red = results.stream().filter(TestResult::failsBuild).collect(toList());
        Map<Long, Long> namesakes = red.isEmpty()
                ? Map.of()
                : results.stream().collect(groupingBy(result -> result.test.address.fingerprint, counting()));
        for (TestResult result : red) {
            Address address = result.test.address;
            boolean wholeClass = result.status() == Status.CRASHED && !address.owner.isEmpty();
            // A row that is remembered without a name stays so, as a run of one row can't show that its name is unique.
            boolean named = !wholeClass
                    && address.isRow()
                    && !address.isPositional
                    && namesakes.getOrDefault(address.fingerprint, 0L) == 1
                    && !nameless.contains(address.selector);
            add(new Entry(
                    module,
                    execution,
                    address.owner,
                    wholeClass ? "" : address.selector,
                    named ? address.fingerprint : 0));
            modulesWithRedTests.add(module);
        }
    }

    /** Matches the entries that have passed or failed anew. A row that is known by name must pass under that name. */
    private static Predicate<Entry> settledBy(List<TestResult> results) {
        Set<String> passed = new HashSet<>();
        Set<Long> passedNames = new HashSet<>();
        Set<String> failed = new HashSet<>();
        for (TestResult result : results) {
            Address address = result.test.address;
            if (result.status() == Status.PASSED || result.status() == Status.FLAKY) {
                passed.add(address.owner);
                passed.add(address.selector);
                passedNames.add(address.fingerprint);
            } else if (result.failsBuild() && address.isRow()) {
                failed.add(address.selector);
            }
        }
        passed.addAll(Selectors.ancestors(passed));
        passed.remove("");
        return entry -> failed.contains(entry.selector)
                || (entry.fingerprint != 0
                        ? passedNames.contains(entry.fingerprint)
                        : passed.contains(entry.selector.isEmpty() ? entry.owner : entry.selector));
    }

    public synchronized void moduleFailed(String module) {
        if (modulesWithRedTests.contains(module)) {
            forget(entry -> entry.isOf(module, WHOLE_MODULE), module);
        } else {
            add(new Entry(module, WHOLE_MODULE, "", "", 0));
        }
    }

    /** Forgets the module's failures in the executions that this build could reach, other than the given ones. */
    public synchronized void moduleSucceeded(String module, Set<String> executions) {
        forget(
                entry -> entry.module.equals(module)
                        && reachable.test(entry.execution)
                        && !executions.contains(entry.execution),
                module);
    }

    /** Writes the failures. It reads the file again first, to keep what another build has found in other modules. */
    public synchronized void save() {
        if (changedModules.isEmpty()) {
            return;
        }
        JsonArray all = new JsonArray();
        Stream.concat(
                        read().stream().filter(entry -> !changedModules.contains(entry.module)),
                        now.stream().filter(entry -> changedModules.contains(entry.module)))
                .forEach(entry -> all.add(entry.toJson()));
        home.write(KIND, key, "failed", all);
        changedModules.clear();
    }

    private void add(Entry entry) {
        now.add(entry);
        changedModules.add(entry.module);
    }

    private void forget(Predicate<Entry> outdated, String module) {
        if (now.removeIf(outdated)) {
            changedModules.add(module);
        }
    }

    private List<Entry> read() {
        return home.read(
                        KIND,
                        key,
                        record -> record.getAsJsonArray("failed").asList().stream()
                                .map(entry -> Entry.of(entry.getAsJsonObject()))
                                .collect(toList()))
                .orElse(List.of());
    }

    /** One failure. With no selector it stands for a whole class, and with no owner either for a whole execution. */
    private static final class Entry {
        private final String module;
        private final String execution;
        private final String owner;
        private final String selector;
        private final long fingerprint;

        Entry(String module, String execution, String owner, String selector, long fingerprint) {
            this.fingerprint = fingerprint;
            this.module = module;
            this.execution = execution;
            this.owner = owner;
            this.selector = selector;
        }

        static Entry of(JsonObject json) {
            String selector = json.get("selector").getAsString();
            // Parsing makes a damaged selector throw here, and not later in a test JVM.
            Selectors.parts(selector);
            return new Entry(
                    json.get("module").getAsString(),
                    json.get("execution").getAsString(),
                    json.get("owner").getAsString(),
                    selector,
                    json.has("row") ? Long.parseUnsignedLong(json.get("row").getAsString(), 16) : 0);
        }

        boolean isOf(String otherModule, String otherExecution) {
            return module.equals(otherModule) && execution.equals(otherExecution);
        }

        JsonObject toJson() {
            JsonObject json = new JsonObject();
            json.addProperty("module", module);
            json.addProperty("execution", execution);
            json.addProperty("owner", owner);
            json.addProperty("selector", selector);
            if (fingerprint != 0) {
                json.addProperty("row", Long.toHexString(fingerprint));
            }
            return json;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry && toJson().equals(((Entry) other).toJson());
        }

        @Override
        public int hashCode() {
            return Objects.hash(module, execution, owner, selector);
        }
    }
}
