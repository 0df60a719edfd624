package dev.rune.provider.platform;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.model.Batch;
import dev.rune.model.Selectors;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/**
 * A launcher that changes the listeners of every execution, and narrows its request to a batch.
 */
final class LauncherInterception {
    private final SharedLauncher real;
    private final UnaryOperator<List<TestExecutionListener>> listeners;
    private final Batch batch;
    private final SurefireParameters surefire;

    LauncherInterception(
            SharedLauncher real,
            Batch batch,
            SurefireParameters surefire,
            UnaryOperator<List<TestExecutionListener>> listeners) {
        this.real = real;
        this.batch = batch;
        this.listeners = listeners;
        this.surefire = surefire;
    }

    Launcher launcher() {
        return new InterceptedLauncher(real, this::execute, this::executeOnJUnit6);
    }

    /** A launcher that lists what it is asked to execute. */
    Launcher listingInto(PlanListing listing) {
        Consumer<Object> list = request -> listing.add(real.get(), ownPart((LauncherDiscoveryRequest) request));
        return new InterceptedLauncher(
                real,
                (request, unheard) -> list.accept(request),
                execution -> list.accept(((Optional<?>) requireNonNull(Reflect.call(execution, "getDiscoveryRequest")))
                        .orElseThrow(IllegalStateException::new)));
    }

    private void execute(LauncherDiscoveryRequest request, TestExecutionListener[] given) {
        List<TestExecutionListener> replaced = listeners.apply(Arrays.asList(given));
        real.get().execute(reselect(request), replaced.toArray(new TestExecutionListener[0]));
    }

    private void executeOnJUnit6(Object request) {
        Method execute = Arrays.stream(Launcher.class.getMethods())
                .filter(method -> method.getName().equals("execute") && method.getParameterCount() == 1)
                .findFirst()
                .orElseThrow(IllegalStateException::new);
        Reflect.invoke(execute, real.get(), new Object[] {executionRequest(execute.getParameterTypes()[0], request)});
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

    /** Drops the tests that an engine such as Cucumber finds by its own settings, if they belong to another shard. */
    private LauncherDiscoveryRequest ownPart(LauncherDiscoveryRequest request) {
        if (!surefire.leavesOutClasslessTests()) {
            return request;
        }
        Set<String> classless = new PlatformNames(real.get().discover(Requests.selecting(request, emptyList())), false)
                .leaves().stream().map(TestIdentifier::getUniqueId).collect(toSet());
        return Requests.filtered(
                request,
                test -> FilterResult.includedIf(
                        !classless.contains(test.getUniqueId().toString())));
    }

    private LauncherDiscoveryRequest reselect(Object original) {
        LauncherDiscoveryRequest request = ownPart((LauncherDiscoveryRequest) original);
        if (batch.done.isEmpty() && batch.wanted.values().stream().allMatch(Set::isEmpty)) {
            return request;
        }
        ClassTemplates templates = new ClassTemplates();
        PlatformNames names = new PlatformNames(real.get().discover(templates.watching(request)), false);
        PlanSelection selection = new PlanSelection(batch, templates.methods.keySet());
        List<TestIdentifier> leaves = names.leaves();
        leaves.forEach(leaf -> selection.offer(names.address(leaf)));
        Set<String> ids = new LinkedHashSet<>(selection.ids);
        if (Reflect.exists("org.testng.annotations.Test")) {
            TestNgDependencies.complete(ids, leaves, batch.culprits);
        }
        List<DiscoverySelector> selectors =
                ids.stream().map(DiscoverySelectors::selectUniqueId).collect(toList());
        // Some engines find more than they are asked for.
        Set<String> candidates = new HashSet<>(surefire.candidates());
        Set<String> unasked = leaves.stream()
                .map(names::address)
                .filter(leaf -> !candidates.contains(leaf.owner))
                .map(address -> address.selector)
                .collect(toCollection(HashSet::new));
        unasked.removeAll(Selectors.ancestors(ids));
        return Requests.filtered(Requests.selecting(request, selectors), test -> {
            String id = test.getUniqueId().toString();
            return FilterResult.includedIf(ids.contains(id)
                    || (!ids.isEmpty() && !unasked.contains(id) && !Selectors.isWithin(id, batch.done)));
        });
    }
}
