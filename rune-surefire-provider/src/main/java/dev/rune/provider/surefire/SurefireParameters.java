package dev.rune.provider.surefire;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rune.model.TestCase;
import dev.rune.option.OptionValues;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Surefire's ProviderParameters, of any version. */
public final class SurefireParameters {
    private static final String WITHOUT_CLASSLESS = "dev.rune.withoutClasslessTests";

    private final Object parameters;
    /** The ProviderParameters interface, which providers' constructors take. */
    public final Class<?> type;

    private final String apiPackage;

    public SurefireParameters(Object parameters, Class<?> type) {
        this.parameters = parameters;
        this.type = type;
        apiPackage = type.getName().contains(".api.") ? "org.apache.maven.surefire.api." : "org.apache.maven.surefire.";
    }

    public @Nullable String property(String name) {
        return properties().get(name);
    }

    @SuppressWarnings("unchecked")
    public Map<String, String> properties() {
        return (Map<String, String>) Reflect.get(parameters, "getProviderProperties");
    }

    /** Rune's options, as the provider sees them without the extension. */
    public OptionValues options() {
        Properties configured = new Properties();
        configured.putAll(properties());
        return new OptionValues(System.getProperties(), System::getenv, configured, "Surefire's configuration");
    }

    /** The names of the classes that match the includes. */
    public List<String> candidates() {
        Object scan = Reflect.get(parameters, "getScanResult");
        List<String> names = new ArrayList<>();
        for (int i = 0, size = (Integer) Reflect.get(scan, "size"); i < size; i++) {
            names.add((String) Reflect.call(scan, "getClassName", i));
        }
        return names;
    }

    /** Returns a copy in which a provider finds only these classes. With no owner, or an empty name, it finds all. */
    public SurefireParameters narrowedTo(Collection<String> owners) {
        if (owners.isEmpty() || owners.contains("")) {
            return this;
        }
        Set<String> candidates = new LinkedHashSet<>(candidates());
        List<String> kept = new ArrayList<>();
        for (String owner : owners) {
            if (candidates.contains(owner)) {
                kept.add(owner);
            } else {
                // -Dtest may have named a nested class alone.
                candidates.stream().filter(name -> name.startsWith(owner + "$")).forEach(kept::add);
            }
        }
        return finding(kept);
    }

    /** Returns a copy in which a provider does not find these classes. An empty name stands for tests without a class. */
    public SurefireParameters leavingOut(Set<String> owners) {
        if (owners.isEmpty()) {
            return this;
        }
        List<String> kept = candidates();
        kept.removeAll(owners);
        return finding(kept).withProperty(WITHOUT_CLASSLESS, Boolean.toString(owners.contains("")));
    }

    /** Returns a copy in which a provider finds these top-level classes first. A configured run order still has the last word. */
    public SurefireParameters startingWith(List<String> classes) {
        if (classes.isEmpty()) {
            return this;
        }
        Map<String, Integer> places = new HashMap<>();
        classes.forEach(name -> places.put(name, places.size()));
        List<String> sorted = candidates();
        sorted.sort(Comparator.comparing(name -> places.getOrDefault(TestCase.topLevel(name), places.size())));
        return finding(sorted);
    }

    /** True if the tests that an engine finds by its own settings are another shard's. */
    public boolean leavesOutClasslessTests() {
        return Boolean.parseBoolean(property(WITHOUT_CLASSLESS));
    }

    /** Returns a copy in which a provider finds exactly these classes. */
    public SurefireParameters finding(List<String> classes) {
        return with(
                "getScanResult",
                Reflect.create(Reflect.constructor(apiClass("util.DefaultScanResult"), List.class, 1), classes));
    }

    public SurefireParameters withProperty(String name, String value) {
        Map<String, String> changed = new HashMap<>(properties());
        changed.put(name, value);
        return with("getProviderProperties", changed);
    }

    /** Adds a listener of the test framework's to those that the user has configured. */
    public SurefireParameters withListener(String className) {
        String own = property("listener");
        return withProperty("listener", own == null || own.trim().isEmpty() ? className : own.trim() + "," + className);
    }

    /**
     * Returns a copy with another filter on tests. Each test is given as a class name, followed by the test's name
     * unless the whole class is meant. If nothing is included, the user's own includes stay.
     */
    public SurefireParameters withTests(List<List<String>> included, List<List<String>> excluded) {
        Object request = Reflect.get(parameters, "getTestRequest");
        Object own = Reflect.get(request, "getTestListResolver");
        Set<Object> includes = new LinkedHashSet<>();
        Set<Object> excludes = new LinkedHashSet<>();
        // Patterns without a method are for the scan only, and would leave out the members of a suite.
        if ((Boolean) Reflect.get(own, "hasMethodPatterns")) {
            includes.addAll((Set<?>) (included.isEmpty() ? Reflect.get(own, "getIncludedPatterns") : emptySet()));
            excludes.addAll((Set<?>) Reflect.get(own, "getExcludedPatterns"));
        }
        included.forEach(test -> includes.add(pattern(test)));
        excluded.forEach(test -> excludes.add(pattern(test)));
        return with(
                "getTestRequest",
                Reflect.create(
                        Reflect.constructor(request.getClass(), List.class, 3),
                        emptyList(),
                        Reflect.call(request, "getTestSourceDirectory"),
                        Reflect.call(own, "newTestListResolver", includes, excludes)));
    }

    /** True if TestNG is given suite files. Surefire 3.6 has none. */
    public boolean hasSuiteFiles() {
        Object request = Reflect.get(parameters, "getTestRequest");
        return Reflect.has(request, "getSuiteXmlFiles")
                && !((Collection<?>) Reflect.get(request, "getSuiteXmlFiles")).isEmpty();
    }

    public int rerunCount() {
        return (Integer) Reflect.get(Reflect.get(parameters, "getTestRequest"), "getRerunFailingTestsCount");
    }

    /** True before Surefire 3.0.0-M4, which names a test {@code method(class)} and has a set's class as its name. */
    public boolean hasOldNames() {
        return Reflect.methods(apiClass("report.ReportEntry"), "getSourceText").isEmpty();
    }

    /** Returns the filter on class and method names that {@code -Dtest} and the include files make. */
    public BiPredicate<String, String> methodFilter() {
        Object patterns = Reflect.get(Reflect.get(parameters, "getTestRequest"), "getTestListResolver");
        if (!(Boolean) Reflect.get(patterns, "hasMethodPatterns")) {
            return (className, method) -> true;
        }
        Method shouldRun = Reflect.methods(patterns.getClass(), "shouldRun").stream()
                .filter(method -> method.getParameterTypes()[0] == String.class)
                .findFirst()
                .orElseThrow(IllegalStateException::new);
        return (className, method) -> Boolean.TRUE.equals(Reflect.invoke(
                shouldRun, patterns, new Object[] {className.replace('.', '/') + ".class", method}));
    }

    /** Returns the classes that match the includes and the predicate, in the configured run order, as a TestsToRun. */
    @SuppressWarnings("unchecked")
    public Iterable<Class<?>> scan(Predicate<Class<?>> accepted) {
        Object filter = Reflect.proxy(apiClass("util.ScannerFilter"), (m, args) -> accepted.test((Class<?>) args[0]));
        Object scanned = Reflect.call(Reflect.get(parameters, "getScanResult"), "applyFilter", filter, testLoader());
        Object order = Reflect.get(parameters, "getRunOrderCalculator");
        return (Iterable<Class<?>>) requireNonNull(Reflect.call(order, "orderTestClasses", scanned));
    }

    /** False for a TestsToRun that Surefire fills one class at a time, as its forks ask for more. */
    public boolean isComplete(Object testsToRun) {
        return (Boolean) Reflect.get(testsToRun, "allowEagerReading");
    }

    /** Returns a copy of the ProviderParameters with which a provider reports to handlers from the supplier. */
    public Object reportingTo(Supplier<ReportHandler> handlers) {
        return with("getReporterFactory", new ReportTap(this, handlers).factory()).parameters;
    }

    /** Closes Surefire's reporter factory, and returns its RunResult. */
    public Object closeReporting() {
        return Reflect.get(reporterFactory(), "close");
    }

    Object newListener() {
        Object factory = reporterFactory();
        boolean renamed = !Reflect.has(factory, "createReporter");
        return Reflect.get(factory, renamed ? "createTestReportListener" : "createReporter");
    }

    boolean trimsStackTraces() {
        return (Boolean) Reflect.get(Reflect.get(parameters, "getReporterConfiguration"), "isTrimStackTrace");
    }

    Class<?> apiClass(String relativeName) {
        return Reflect.load(apiPackage + relativeName);
    }

    private SurefireParameters with(String getter, Object value) {
        return new SurefireParameters(
                Reflect.proxy(
                        type,
                        (method, arguments) -> method.getName().equals(getter)
                                ? value
                                : Reflect.invoke(method, parameters, arguments)),
                type);
    }

    private Object pattern(List<String> test) {
        return Reflect.create(
                Reflect.constructor(apiClass("testset.ResolvedTest"), String.class, 3),
                literal(test.get(0).replace('.', '/') + ".class").replace(literal("/"), "."),
                test.size() > 1 ? literal(test.get(1)) : "(?s).*",
                true);
    }

    /** Escapes each character. Pattern.quote won't do, since Surefire trims a pattern and refuses some characters in it. */
    private static String literal(String text) {
        return text.codePoints()
                .mapToObj(character -> "\\x{" + Integer.toHexString(character) + "}")
                .collect(joining());
    }

    private Object reporterFactory() {
        return Reflect.get(parameters, "getReporterFactory");
    }

    public ClassLoader testLoader() {
        return (ClassLoader) Reflect.get(parameters, "getTestClassLoader");
    }
}
