package dev.rune.provider.surefire;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Surefire's ProviderParameters, of any version. */
public final class SurefireParameters {
    private final Object parameters;
    private final Class<?> type;
    private final String apiPackage;

    public SurefireParameters(Object parameters, Class<?> type) {
        this.parameters = parameters;
        this.type = type;
        apiPackage = type.getName().contains(".api.") ? "org.apache.maven.surefire.api." : "org.apache.maven.surefire.";
    }

    /** The ProviderParameters interface, which providers' constructors take. */
    public Class<?> type() {
        return type;
    }

    public @Nullable String property(String name) {
        return (String) ((Map<?, ?>) Reflect.get(parameters, "getProviderProperties")).get(name);
    }

    public int rerunCount() {
        return (Integer) Reflect.get(Reflect.get(parameters, "getTestRequest"), "getRerunFailingTestsCount");
    }

    /** Before 3.0.0-M4 a test is named {@code method(class)}, and a set has its name where others have their source. */
    public boolean hasOldNames() {
        return Reflect.methods(apiClass("report.ReportEntry"), "getSourceText").isEmpty();
    }

    /** What {@code -Dtest} and the include files say of a class name and a method name. */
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

    /** The classes that match the includes and the given test, in the configured run order, as a TestsToRun. */
    @SuppressWarnings("unchecked")
    public Iterable<Class<?>> scan(Predicate<Class<?>> accepted) {
        Object filter = Reflect.proxy(apiClass("util.ScannerFilter"), (m, args) -> accepted.test((Class<?>) args[0]));
        Object scanned = Reflect.call(Reflect.get(parameters, "getScanResult"), "applyFilter", filter, testLoader());
        Object order = Reflect.get(parameters, "getRunOrderCalculator");
        return (Iterable<Class<?>>) requireNonNull(Reflect.call(order, "orderTestClasses", scanned));
    }

    /** The named classes as a TestsToRun. */
    public Object testsToRun(List<String> classNames) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (String name : classNames) {
            try {
                classes.add(testLoader().loadClass(name));
            } catch (ClassNotFoundException e) {
                throw new IllegalArgumentException("The test class " + name + " is not on the class path", e);
            }
        }
        return Reflect.create(Reflect.constructor(apiClass("util.TestsToRun"), Set.class, 1), classes);
    }

    /** False for a TestsToRun that Surefire fills one class at a time, as its forks ask for more. */
    public boolean isComplete(Object testsToRun) {
        return (Boolean) Reflect.get(testsToRun, "allowEagerReading");
    }

    /** The same parameters, but a provider that is given them reports to handlers from the supplier. */
    public Object reportingTo(Supplier<ReportHandler> handlers) {
        Object factory = new ReportTap(this, handlers).factory();
        return Reflect.proxy(
                type,
                (method, arguments) -> method.getName().equals("getReporterFactory")
                        ? factory
                        : Reflect.invoke(method, parameters, arguments));
    }

    /** Returns Surefire's RunResult. */
    public Object closeReporting() {
        return Reflect.get(reporterFactory(), "close");
    }

    Object newListener() {
        Object factory = reporterFactory();
        boolean renamed = Reflect.methods(factory.getClass(), "createReporter").isEmpty();
        return Reflect.get(factory, renamed ? "createTestReportListener" : "createReporter");
    }

    boolean trimsStackTraces() {
        return (Boolean) Reflect.get(Reflect.get(parameters, "getReporterConfiguration"), "isTrimStackTrace");
    }

    Class<?> apiClass(String relativeName) {
        return Reflect.load(apiPackage + relativeName);
    }

    private Object reporterFactory() {
        return Reflect.get(parameters, "getReporterFactory");
    }

    private ClassLoader testLoader() {
        return (ClassLoader) Reflect.get(parameters, "getTestClassLoader");
    }
}
