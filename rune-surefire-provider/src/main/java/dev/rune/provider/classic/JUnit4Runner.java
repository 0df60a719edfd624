package dev.rune.provider.classic;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.TestNames;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches through one of Surefire's providers for JUnit 3 and 4. Those for JUnit 4.7 and later report a class
 * late, and in a parallel run only when it has ended, so there {@link JUnit4Listener} says what is running.
 */
public final class JUnit4Runner extends ClassicRunner {
    /** JUnit's listeners are created from their class names, so they find the runner through this field. */
    static volatile @Nullable JUnit4Runner current;

    final Set<String> candidates;
    final boolean parallel;
    /** Maps each class to the suite class that runs it, for a provider whose test sets don't tell. */
    final Map<String, String> owners = new ConcurrentHashMap<>();

    private final boolean reportsLate;
    private @Nullable Supplier<@Nullable Batch> reruns;

    public JUnit4Runner(Class<?> provider, SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        super(provider, surefire, assigned, events);
        reportsLate = provider.getName().endsWith("JUnitCoreProvider");
        candidates = new HashSet<>(surefire.candidates());
        String mode = surefire.property("parallel");
        parallel = mode != null && !mode.equalsIgnoreCase("none");
    }

    @Override
    public void run(Batch batch) {
        current = this;
        SurefireParameters parameters =
                reportsLate ? surefire.withListener("dev.rune.provider.classic.JUnit4Listener") : surefire;
        if (batch.isAssigned()) {
            if (assigned == null) {
                plan(parameters);
            }
            invoke(parameters, assigned);
            return;
        }
        plan(parameters.narrowedTo(batch.wanted.keySet()));
        List<String> whole = new ArrayList<>();
        batch.wanted.forEach((owner, selectors) -> {
            String root = Selectors.of(owner);
            List<List<String>> included = selectors.contains(root) ? emptyList() : testsOf(root, selectors);
            List<List<String>> excluded = testsOf(root, batch.done);
            if (included.isEmpty() && excluded.isEmpty()) {
                whole.add(owner);
            } else {
                // A provider has one filter for all its classes, so a class that runs in part needs its own call.
                runWhole(parameters, whole);
                invoke(parameters.narrowedTo(singleton(owner)).withTests(included, excluded), null);
            }
        });
        runWhole(parameters, whole);
    }

    @Override
    public void takeRerunsFrom(Supplier<@Nullable Batch> supplier) {
        reruns = reportsLate ? null : supplier;
    }

    @Override
    void setFailed() {
        Supplier<@Nullable Batch> supplier = reruns;
        // This loop handles a rerun that fails again, so the rerun must not start a nested loop.
        reruns = null;
        for (Batch batch = supplier == null ? null : supplier.get();
                batch != null;
                batch = requireNonNull(supplier).get()) {
            run(batch);
        }
        reruns = supplier;
    }

    /** Lists the tests. With only JUnit 3 on the class path, it can list nothing finer than classes. */
    @Override
    public void list() {
        events.planned(
                Reflect.exists("org.junit.runner.Request")
                        ? JUnit4Listing.of(classes(surefire), surefire)
                        : wholeClasses(surefire));
    }

    @Override
    void setStarted(String suite, String name) {
        if (!reportsLate) {
            events.planned(singletonList(classStep(suite, name, name, TestCase.WHOLE_CLASS)));
            events.stepStarted(classStep(suite, name, name, TestCase.CLASS_LEVEL));
        }
    }

    @Override
    void setFinished(String suite, String name) {
        if (!reportsLate) {
            events.stepFinished(classStep(suite, name, name, TestCase.CLASS_LEVEL));
        }
    }

    @Override
    Address address(String setName, String className, String name, boolean starting) {
        return address(reportsLate ? ownerOf(className) : setName, className, name);
    }

    String ownerOf(String className) {
        return candidates.contains(className) ? className : owners.getOrDefault(className, className);
    }

    static Address address(String owner, String className, String name) {
        if (name.equals(TestCase.CLASS_LEVEL) || name.equals("initializationError")) {
            return classAddress(owner, className, name);
        }
        String selector = Selectors.of(owner, className, name);
        return new Address(
                owner,
                selector,
                Address.fingerprintOf(singletonList(selector)),
                Address.Kind.TEST,
                TestNames.hasNumberedRow(name));
    }

    static TestCase classStep(String suite, String owner, String className, String name) {
        Address address = classAddress(owner, className, TestCase.CLASS_LEVEL);
        return new TestCase("class " + address.selector, suite, className, name, address);
    }

    /** Plans only whole classes, because asking JUnit for their tests would run their parameter methods twice. */
    private void plan(SurefireParameters parameters) {
        if (!reportsLate) {
            events.planned(wholeClasses(parameters));
        }
    }

    private List<TestCase> wholeClasses(SurefireParameters parameters) {
        return classes(parameters).stream()
                .map(type -> classStep("", type.getName(), type.getName(), TestCase.WHOLE_CLASS))
                .collect(toList());
    }

    private List<Class<?>> classes(SurefireParameters parameters) {
        List<Class<?>> classes = new ArrayList<>();
        for (Object found : (Iterable<?>) requireNonNull(Reflect.call(newProvider(parameters), "getSuites"))) {
            classes.add((Class<?>) found);
        }
        return classes;
    }

    private void runWhole(SurefireParameters parameters, List<String> classes) {
        if (!classes.isEmpty()) {
            invoke(parameters.narrowedTo(classes), null);
            classes.clear();
        }
    }

    private static List<List<String>> testsOf(String root, Set<String> selectors) {
        return selectors.stream()
                .filter(selector -> Selectors.isBelow(selector, root))
                .map(selector -> Selectors.parts(selector.substring(root.length() + 1)))
                .collect(toList());
    }
}
