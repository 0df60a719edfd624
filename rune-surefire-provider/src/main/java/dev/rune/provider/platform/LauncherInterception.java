package dev.rune.provider.platform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.provider.surefire.Reflect;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * A launcher that changes the listeners of every execution, and narrows its request to a batch. It is made of proxies so
 * that it fits every version of the JUnit Platform.
 */
final class LauncherInterception {
    private final SharedLauncher real;
    private final UnaryOperator<List<TestExecutionListener>> listeners;
    private final Batch batch;

    LauncherInterception(SharedLauncher real, Batch batch, UnaryOperator<List<TestExecutionListener>> listeners) {
        this.real = real;
        this.batch = batch;
        this.listeners = listeners;
    }

    Launcher launcher() {
        return Reflect.proxy(
                Launcher.class,
                (method, arguments) -> Reflect.invoke(
                        method,
                        real.get(),
                        method.getName().equals("execute") ? intercept(method, arguments) : arguments));
    }

    private Object[] intercept(Method execute, Object[] arguments) {
        if (arguments.length == 1) {
            return new Object[] {executionRequest(execute.getParameterTypes()[0], arguments[0])};
        }
        List<TestExecutionListener> replaced = listeners.apply(Arrays.asList((TestExecutionListener[]) arguments[1]));
        return new Object[] {reselect(arguments[0]), replaced.toArray(new TestExecutionListener[0])};
    }

    /** JUnit 6 puts the request, the listeners and a cancellation token in one object. */
    private Object executionRequest(Class<?> type, Object original) {
        Map<String, Object> replaced = new HashMap<>();
        for (Method getter : type.getMethods()) {
            if (getter.getName().equals("getDiscoveryRequest")) {
                Optional<?> request = (Optional<?>) requireNonNull(Reflect.invoke(getter, original, null));
                replaced.put(getter.getName(), request.map(this::reselect));
            } else if (getter.getName().equals("getAdditionalTestExecutionListeners")) {
                Collection<?> given = (Collection<?>) requireNonNull(Reflect.invoke(getter, original, null));
                replaced.put(
                        getter.getName(),
                        listeners.apply(given.stream()
                                .map(TestExecutionListener.class::cast)
                                .collect(toList())));
            }
        }
        return Reflect.proxy(
                type,
                (method, arguments) -> replaced.containsKey(method.getName())
                        ? replaced.get(method.getName())
                        : Reflect.invoke(method, original, arguments));
    }

    private Object reselect(Object original) {
        if (batch.done().isEmpty() && batch.wanted().values().stream().allMatch(Set::isEmpty)) {
            return original;
        }
        LauncherDiscoveryRequest request = (LauncherDiscoveryRequest) original;
        PlatformNames names = new PlatformNames(real.get().discover(request), false);
        PlanSelection selection = new PlanSelection(batch);
        List<TestIdentifier> leaves = names.leaves();
        leaves.forEach(leaf -> selection.offer(names.address(leaf)));
        Set<String> ids = new LinkedHashSet<>(selection.ids());
        if (Reflect.exists("org.testng.annotations.Test")) {
            TestNgDependencies.complete(ids, leaves, batch.culprits());
        }
        List<DiscoverySelector> selectors =
                ids.stream().map(DiscoverySelectors::selectUniqueId).collect(toList());
        // Some engines find more than they are asked for.
        List<PostDiscoveryFilter> filters = new ArrayList<>(request.getPostDiscoveryFilters());
        filters.add(test -> {
            String id = test.getUniqueId().toString();
            return FilterResult.includedIf(
                    ids.contains(id) || (!ids.isEmpty() && !Selectors.isWithin(id, batch.done())));
        });
        return Reflect.proxy(LauncherDiscoveryRequest.class, (method, arguments) -> {
            if (method.getName().equals("getSelectorsByType")) {
                return selectors.stream()
                        .filter(((Class<?>) arguments[0])::isInstance)
                        .collect(toList());
            }
            return method.getName().equals("getPostDiscoveryFilters")
                    ? filters
                    : Reflect.invoke(method, request, arguments);
        });
    }
}
