package dev.rune.provider.platform;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.rune.provider.surefire.SurefireParameters;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/** Builds discovery requests with the filters and parameters of Surefire's configuration. */
final class StandaloneRequests {
    private final List<Filter<?>> filters = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();

    StandaloneRequests(SurefireParameters surefire) {
        addFilter(surefire.property("groups"), TagFilter::includeTags);
        addFilter(surefire.property("excludegroups"), TagFilter::excludeTags);
        addFilter(surefire.property("includejunit5engines"), EngineFilter::includeEngines);
        addFilter(surefire.property("excludejunit5engines"), EngineFilter::excludeEngines);
        BiPredicate<String, String> methods = surefire.methodFilter();
        filters.add((PostDiscoveryFilter) test -> FilterResult.includedIf(test.getSource()
                .filter(MethodSource.class::isInstance)
                .map(MethodSource.class::cast)
                .map(method -> methods.test(method.getClassName(), method.getMethodName()))
                .orElse(true)));
        addParameters(surefire.property("configurationParameters"));
    }

    LauncherDiscoveryRequest of(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .filters(filters.toArray(new Filter<?>[0]))
                .configurationParameters(parameters)
                .build();
    }

    /** Refuses batches if an engine such as Cucumber finds tests by its own settings, as they would run in every batch. */
    String obstacleToBatches(Launcher launcher) {
        return launcher.discover(of(emptyList())).containsTests()
                ? "an engine finds tests without being given a class"
                : "";
    }

    private void addFilter(@Nullable String commaSeparated, Function<List<String>, Filter<?>> filter) {
        List<String> values = Arrays.stream((commaSeparated == null ? "" : commaSeparated).split(",", -1))
                .map(String::trim)
                .filter(value -> !value.isEmpty())
                .collect(toList());
        if (!values.isEmpty()) {
            filters.add(filter.apply(values));
        }
    }

    private void addParameters(@Nullable String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text == null ? "" : text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        properties.stringPropertyNames().forEach(name -> parameters.put(name, properties.getProperty(name)));
    }
}
