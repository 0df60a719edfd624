package dev.rune.provider.classic;

import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Address;
import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.model.TestEvents;
import dev.rune.provider.batch.OwnRetries;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.ReportHandler;
import dev.rune.provider.surefire.SurefireParameters;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.TestMethods;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.Reporter;

/** Runs batches through Surefire's provider for TestNG. A selector is a class twice, a method, and perhaps a variant and a row. */
public final class TestNgRunner extends ClassicRunner {
    /** TestNG's listeners are created from their class names, so they find the runner through this field. */
    static volatile @Nullable TestNgRunner current;

    volatile TestNgMethods methods = new TestNgMethods();
    volatile Batch batch = Batch.ASSIGNED;
    volatile String suite = "";

    @SuppressWarnings("ThreadLocalUsage") // One runner per JVM.
    private final ThreadLocal<@Nullable ITestResult> lastOnThread = new ThreadLocal<>();

    public TestNgRunner(Class<?> provider, SurefireParameters surefire, @Nullable Object assigned, TestEvents events) {
        super(provider, surefire, assigned, OwnRetries.foldedInto(events));
    }

    @Override
    public void run(Batch next) {
        current = this;
        batch = next;
        methods = new TestNgMethods();
        boolean listens = Reflect.exists("org.testng.IInvokedMethodListener");
        SurefireParameters parameters =
                listens ? surefire.withListener("dev.rune.provider.classic.TestNgListener") : surefire;
        if (next.isAssigned()) {
            invoke(parameters, assigned);
            return;
        }
        // TestNG's own reports are turned off, since each batch would overwrite those of the others.
        parameters = parameters.withProperty("usedefaultlisteners", "false");
        if (next.isShare()) {
            List<String> classes = new ArrayList<>(next.wanted.keySet());
            if (!next.isSplit && surefire.candidates().size() > 1) {
                // With a second class, Surefire names the report TestSuite, as in a whole run, and not after the class.
                classes.add(Object.class.getName());
            }
            invoke(parameters.finding(classes), null);
            return;
        }
        parameters = parameters.withListener("dev.rune.provider.classic.TestNgSelection");
        if (Reflect.exists("org.testng.IDataProviderInterceptor")) {
            parameters = parameters.withListener("dev.rune.provider.classic.TestNgRows");
        }
        // All classes stay unless the module is split, as any may have a @BeforeSuite or a needed test.
        invoke(next.isSplit ? parameters.narrowedTo(withFactories(next.wanted.keySet())) : parameters, null);
    }

    /** Adds every class that may have a factory, if one of the owners is not a candidate and so must come from a factory. */
    private Set<String> withFactories(Set<String> owners) {
        Set<String> classes = new LinkedHashSet<>(owners);
        if (!surefire.candidates().containsAll(owners)) {
            ClassFiles files = new ClassFiles(surefire.testLoader());
            surefire.candidates().stream()
                    .filter(name -> !new TestMethods(files, name).isComplete())
                    .forEach(classes::add);
        }
        return classes;
    }

    @Override
    public void list() {
        current = this;
        batch = Batch.LISTING;
        SurefireParameters parameters = surefire.withProperty("usedefaultlisteners", "false")
                .withListener("dev.rune.provider.classic.TestNgListener")
                .withListener("dev.rune.provider.classic.TestNgListing");
        // Surefire's listener is silenced, as it would report configuration methods that were not called.
        Reflect.call(newProvider(parameters, () -> ReportHandler.NONE), "invoke", new Object[] {null});
    }

    @Override
    public String obstacleToBatches() {
        return surefire.hasSuiteFiles() ? "a suite file chooses its tests" : "";
    }

    @Override
    void setStarted(String key, String name) {
        suite = key;
    }

    @Override
    void setFinished(String key, String name) {
        suite = "";
    }

    @Override
    Address address(String setName, String className, String name, boolean starting) {
        String method = name.indexOf('[') < 0 ? name : name.substring(0, name.indexOf('['));
        String selector = Selectors.of(className, className, method);
        if (!starting && !methods.isTest(selector)) {
            // Surefire reports a configuration method that failed or was skipped as if it were a test.
            return classAddress(className, className, method);
        }
        ITestResult running = starting ? Reporter.getCurrentTestResult() : null;
        if (running != null
                && running.getStatus() == ITestResult.STARTED
                && name.startsWith(running.getName())
                && running.getTestClass().getName().equals(className)) {
            selector = methods.starting(running.getMethod(), followsRetried(running)) + rowOf(running);
        } else {
            selector = methods.skipping(selector);
        }
        // The method's name is included, because under ITest an instance gives all its methods one name.
        List<String> names = Arrays.asList(className, Selectors.parts(selector).get(2), name);
        return new Address(className, selector, Address.fingerprintOf(names), Address.Kind.CHAINED_TEST);
    }

    @Override
    String method(String name, Address address) {
        return address.isContainer()
                ? super.method(name, address)
                : Selectors.parts(address.selector).get(2);
    }

    private boolean followsRetried(ITestResult running) {
        ITestResult earlier = lastOnThread.get();
        lastOnThread.set(running);
        return earlier != null && OwnRetries.wasRetried(earlier);
    }

    /** True if the batch asks for the method, or for some of its rows. */
    boolean isWanted(ITestNGMethod method) {
        Set<String> selectors = batch.wanted.get(method.getTestClass().getName());
        String selector = selectorOf(method);
        return batch.isAssigned()
                || batch.isShare()
                || (selectors != null
                        && !Selectors.isWithin(selector, batch.done)
                        && (isWantedWhole(method)
                                || selectors.stream().anyMatch(row -> Selectors.isBelow(row, selector))));
    }

    boolean isWantedWhole(ITestNGMethod method) {
        Set<String> selectors = batch.wanted.get(method.getTestClass().getName());
        return selectors != null && (selectors.isEmpty() || Selectors.isWithin(selectorOf(method), selectors));
    }

    /** Returns the rows that the batch asks for by name. A name starts with a bracket, which tells it from a number. */
    Set<String> namedRows(ITestNGMethod method) {
        return isWantedWhole(method)
                ? emptySet()
                : namedRows(
                        method, batch.wanted.getOrDefault(method.getTestClass().getName(), emptySet()));
    }

    Set<String> namedRows(ITestNGMethod method, Set<String> selectors) {
        String selector = selectorOf(method);
        return selectors.stream()
                .filter(row -> Selectors.isBelow(row, selector))
                .map(row ->
                        Selectors.parts(row.substring(selector.length() + 1)).get(0))
                .filter(name -> name.startsWith("["))
                .collect(toSet());
    }

    String selectorOf(ITestNGMethod method) {
        return methods.selectorOf(method);
    }

    /** Returns the selector's part for a row. It is empty if this TestNG can't tell the row, and the method stands for it. */
    private static String rowOf(ITestResult result) {
        boolean known = result.getParameters().length > 0 && Reflect.has(result, "getParameterIndex");
        return known ? "/" + Reflect.call(result, "getParameterIndex") : "";
    }
}
