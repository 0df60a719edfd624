package dev.rune.provider.platform;

import static java.util.stream.Collectors.toList;

import dev.rune.provider.surefire.Reflect;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Changed copies of a discovery request. They are proxies, so that they fit every version of the JUnit Platform. */
final class Requests {
    private Requests() {}

    static LauncherDiscoveryRequest filtered(LauncherDiscoveryRequest request, PostDiscoveryFilter added) {
        List<PostDiscoveryFilter> filters = new ArrayList<>(request.getPostDiscoveryFilters());
        filters.add(added);
        return Reflect.proxy(
                LauncherDiscoveryRequest.class,
                (method, arguments) -> method.getName().equals("getPostDiscoveryFilters")
                        ? filters
                        : Reflect.invoke(method, request, arguments));
    }

    static LauncherDiscoveryRequest selecting(LauncherDiscoveryRequest request, List<DiscoverySelector> selectors) {
        return Reflect.proxy(
                LauncherDiscoveryRequest.class,
                (method, arguments) -> method.getName().equals("getSelectorsByType")
                        ? selectors.stream()
                                .filter(((Class<?>) arguments[0])::isInstance)
                                .collect(toList())
                        : Reflect.invoke(method, request, arguments));
    }
}
