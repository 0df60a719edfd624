package dev.rune.provider.classic;

import static java.util.Collections.emptySet;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/** Narrows TestNG's run to the methods and rows that a batch asks for, and the methods that those depend on. */
public final class TestNgSelection implements IMethodInterceptor {
    private final TestNgRunner runner = requireNonNull(TestNgRunner.current);

    @Override
    public List<IMethodInstance> intercept(List<IMethodInstance> offered, ITestContext context) {
        List<ITestNGMethod> all =
                offered.stream().map(IMethodInstance::getMethod).collect(toList());
        Set<String> kept = new HashSet<>();
        Set<String> neededWhole = new HashSet<>();
        for (ITestNGMethod method : all) {
            if (runner.isWanted(method)) {
                Set<String> needed = new HashSet<>();
                collectDependencies(method, all, needed);
                // A test that depends on one that ended a JVM can't run.
                if (needed.stream().noneMatch(selector -> Selectors.isWithin(selector, runner.batch.culprits))) {
                    kept.add(runner.selectorOf(method));
                    neededWhole.addAll(needed);
                }
            }
        }
        Set<String> withFatalRows = Selectors.ancestors(runner.batch.culprits);
        kept.addAll(neededWhole);
        neededWhole.removeAll(withFatalRows);
        List<IMethodInstance> chosen = new ArrayList<>(offered);
        chosen.removeIf(instance -> !kept.contains(runner.selectorOf(instance.getMethod())));
        for (IMethodInstance instance : chosen) {
            if (!neededWhole.contains(runner.selectorOf(instance.getMethod()))) {
                chooseRows(instance.getMethod());
            }
        }
        return chosen;
    }

    private void chooseRows(ITestNGMethod method) {
        String selector = runner.selectorOf(method);
        Set<Integer> done = rowsIn(runner.batch.done, selector);
        if (method.getInvocationCount() > 1 && method.getConstructorOrMethod().getParameterTypes().length == 0) {
            method.setInvocationCount(runner.methods.runsOf(method).size());
        } else if (!done.isEmpty()) {
            method.setInvocationNumbers(IntStream.rangeClosed(0, Collections.max(done) + Batch.MAX_RESUMED_ROWS)
                    .filter(row -> !done.contains(row))
                    .boxed()
                    .collect(toList()));
        } else if (!runner.isWantedWhole(method)) {
            method.setInvocationNumbers(new ArrayList<>(rowsIn(
                    runner.batch.wanted.getOrDefault(method.getTestClass().getName(), emptySet()), selector)));
        }
    }

    private static Set<Integer> rowsIn(Set<String> selectors, String method) {
        return selectors.stream()
                .filter(selector -> Selectors.isBelow(selector, method))
                .map(selector -> selector.substring(method.length() + 1))
                .filter(row -> row.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .collect(toCollection(TreeSet::new));
    }

    private void collectDependencies(ITestNGMethod method, List<ITestNGMethod> all, Set<String> needed) {
        if (method.getMethodsDependedUpon().length + method.getGroupsDependedUpon().length > 0) {
            for (ITestNGMethod other : all) {
                if (dependsOn(method, other) && needed.add(runner.selectorOf(other))) {
                    collectDependencies(other, all, needed);
                }
            }
        }
    }

    /** True if one method depends on the other. TestNG takes dependencies as regular expressions, and qualifies methods by class. */
    private static boolean dependsOn(ITestNGMethod method, ITestNGMethod other) {
        boolean sameClass =
                method.getTestClass().getName().equals(other.getTestClass().getName());
        boolean otherInstance = sameClass && method.getInstance() != other.getInstance();
        for (String name : otherInstance ? new String[0] : method.getMethodsDependedUpon()) {
            int dot = name.lastIndexOf('.');
            if (matches(other.getTestClass().getName() + "." + other.getMethodName(), name.replace("$", "\\$"))
                    || (sameClass && other.getMethodName().equals(name.substring(dot + 1)))) {
                return true;
            }
        }
        return Arrays.stream(method.getGroupsDependedUpon())
                .anyMatch(pattern -> Arrays.stream(other.getGroups()).anyMatch(group -> matches(group, pattern)));
    }

    private static boolean matches(String name, String pattern) {
        return name.equals(pattern) || name.matches(pattern);
    }
}
