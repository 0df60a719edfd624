package dev.rune.provider.platform;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Finds the methods of parameterized classes, which Jupiter takes out of the plan after filters have seen them. */
final class ClassTemplates {
    /** The methods are keyed by their unique ids, which have no row. */
    final Map<String, MethodSource> methods = new LinkedHashMap<>();

    /** Returns a copy of the request whose discovery also fills {@link #methods}. */
    LauncherDiscoveryRequest watching(LauncherDiscoveryRequest request) {
        List<PostDiscoveryFilter> filters = request.getPostDiscoveryFilters();
        return Requests.filtered(request, test -> {
            String id = test.getUniqueId().toString();
            TestSource source = test.getSource().orElse(null);
            if (id.contains("class-template:")
                    && source instanceof MethodSource
                    && filters.stream().allMatch(filter -> filter.apply(test).included())) {
                methods.put(id, (MethodSource) source);
            }
            return FilterResult.includedIf(true);
        });
    }
}
