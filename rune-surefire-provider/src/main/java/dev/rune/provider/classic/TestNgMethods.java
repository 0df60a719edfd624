package dev.rune.provider.classic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.provider.surefire.Reflect;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.testng.ITestClass;
import org.testng.ITestNGMethod;

/**
 * Gives each run of a method its own selector. TestNG runs one name several times for a factory's instances, for
 * overloads, for each {@code <test>} that has its class, and for an invocation count.
 */
final class TestNgMethods {
    private static final String INVOCATION = "/run";

    private final Set<String> known = new HashSet<>();
    /** Maps each method name that has several variants to the selectors of those that have not started. */
    private final Map<String, Set<String>> variants = new HashMap<>();

    private final Map<String, Deque<String>> invocations = new HashMap<>();
    private final IdentityHashMap<ITestClass, Map<Object, Integer>> instances = new IdentityHashMap<>();

    static String selectorOfName(ITestNGMethod method) {
        String className = method.getTestClass().getName();
        return Selectors.of(className, className, method.getMethodName());
    }

    /** Registers a suite's methods. Call this before asking about any of them. */
    synchronized void suiteStarted(List<ITestNGMethod> methods, Batch batch) {
        methods.stream().collect(groupingBy(TestNgMethods::selectorOfName)).forEach((name, ofName) -> {
            known.add(name);
            if (ofName.size() > 1) {
                Set<String> all = new LinkedHashSet<>();
                variants.put(name, all);
                ofName.forEach(method -> all.add(selectorOf(method)));
                all.removeAll(batch.done);
            }
        });
        for (ITestNGMethod method : methods) {
            if (method.getInvocationCount() > 1
                    && method.getConstructorOrMethod().getParameterTypes().length == 0) {
                String selector = selectorOf(method);
                invocations.put(
                        selector,
                        new ArrayDeque<>(IntStream.rangeClosed(1, method.getInvocationCount())
                                .mapToObj(number -> selector + INVOCATION + number)
                                .filter(invocation -> !batch.done.contains(invocation))
                                .collect(toList())));
            }
        }
    }

    /** True for a test method, and false for a configuration method. */
    synchronized boolean isTest(String selectorOfName) {
        return known.contains(selectorOfName);
    }

    synchronized String selectorOf(ITestNGMethod method) {
        String name = selectorOfName(method);
        if (!variants.containsKey(name)) {
            return name;
        }
        String test = method.getXmlTest() == null ? "" : method.getXmlTest().getName();
        String parameters = Arrays.toString(method.getConstructorOrMethod().getParameterTypes());
        return name + "/" + Selectors.of("instance " + instanceOf(method) + " in " + test + " with " + parameters);
    }

    /** The selectors of the method's runs that are not done: one, unless it has an invocation count. */
    synchronized List<String> runsOf(ITestNGMethod method) {
        String selector = selectorOf(method);
        Deque<String> left = invocations.get(selector);
        return left == null
                ? Collections.singletonList(selector)
                : left.stream().collect(toList());
    }

    /** Returns the selector of the run that is starting. A retry analyzer's attempt does not use up an invocation. */
    synchronized String starting(ITestNGMethod method, boolean retry) {
        String selector = selectorOf(method);
        variants.getOrDefault(selectorOfName(method), new HashSet<>()).remove(selector);
        return retry ? selector : nextInvocation(selector);
    }

    /** Returns the selector of a skipped run. TestNG does not say which variant it skips, so the next one is assumed. */
    synchronized String skipping(String selectorOfName) {
        Set<String> left = variants.getOrDefault(selectorOfName, new HashSet<>());
        String next = left.stream().findFirst().orElse(selectorOfName);
        left.remove(next);
        return next;
    }

    private String nextInvocation(String selector) {
        Deque<String> left = invocations.get(selector);
        return left == null || left.isEmpty() ? selector : left.remove();
    }

    /** Returns the position of the method's instance among those that the class's factories made. */
    @SuppressWarnings("deprecation") // Only getInstances has their order in every TestNG version.
    private int instanceOf(ITestNGMethod method) {
        Map<Object, Integer> positions = instances.computeIfAbsent(method.getTestClass(), type -> {
            IdentityHashMap<Object, Integer> found = new IdentityHashMap<>();
            for (Object made : type.getInstances(false)) {
                boolean wrapped = made.getClass().getName().startsWith("org.testng.internal.");
                found.put(wrapped ? Reflect.call(made, "getInstance") : made, found.size() + 1);
            }
            return found;
        });
        return positions.getOrDefault(method.getInstance(), 0);
    }
}
