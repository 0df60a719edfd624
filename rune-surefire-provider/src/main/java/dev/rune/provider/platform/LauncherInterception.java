package dev.rune.provider.platform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.provider.surefire.Reflect;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;

/**
 * A launcher that changes the listeners of every execution, and the selectors of the first. It is made of proxies so
 * that it fits every version of the JUnit Platform.
 */
final class LauncherInterception {
    private final SharedLauncher real;
    private final UnaryOperator<List<TestExecutionListener>> listeners;
    private List<String> selectedIds;

    /** With no ids, requests keep their selectors. */
    LauncherInterception(SharedLauncher real, List<String> ids, UnaryOperator<List<TestExecutionListener>> listeners) {
        this.real = real;
        this.listeners = listeners;
        selectedIds = ids;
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

    private Object reselect(Object request) {
        if (selectedIds.isEmpty()) {
            return request;
        }
        List<DiscoverySelector> selectors = selectors(selectedIds);
        selectedIds = Collections.emptyList();
        return Reflect.proxy(
                LauncherDiscoveryRequest.class,
                (method, arguments) -> method.getName().equals("getSelectorsByType")
                        ? selectors.stream()
                                .filter(((Class<?>) arguments[0])::isInstance)
                                .collect(toList())
                        : Reflect.invoke(method, request, arguments));
    }

    static List<DiscoverySelector> selectors(List<String> ids) {
        return ids.stream().map(DiscoverySelectors::selectUniqueId).collect(toList());
    }
}
