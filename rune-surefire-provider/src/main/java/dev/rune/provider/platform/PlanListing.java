package dev.rune.provider.platform;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestIdentifier;

/** Lists the tests of discovery requests. */
final class PlanListing {
    private static final String CLASS_TEMPLATE = "class-template:";

    private final List<TestCase> tests = new ArrayList<>();

    List<TestCase> tests() {
        return tests;
    }

    void add(Launcher launcher, LauncherDiscoveryRequest request) {
        // Jupiter takes the methods of a parameterized class out of the plan, after filters have seen them.
        Set<TestDescriptor> inTemplates = new LinkedHashSet<>();
        List<PostDiscoveryFilter> filters = request.getPostDiscoveryFilters();
        PostDiscoveryFilter witness = test -> {
            if (test.getUniqueId().toString().contains(CLASS_TEMPLATE)
                    && test.getSource().orElse(null) instanceof MethodSource
                    && filters.stream().allMatch(filter -> filter.apply(test).included())) {
                inTemplates.add(test);
            }
            return FilterResult.includedIf(true);
        };
        PlatformNames names = new PlatformNames(launcher.discover(Requests.filtered(request, witness)), false);
        for (TestIdentifier leaf : names.leaves()) {
            Address address = names.address(leaf);
            List<TestCase> inside = inTemplates.stream()
                    .filter(test -> Selectors.isBelow(test.getUniqueId().toString(), address.selector()))
                    .map(test -> inTemplate(test, address.owner()))
                    .collect(toList());
            tests.addAll(
                    inside.isEmpty()
                            ? singletonList(new TestCase(
                                    leaf.getUniqueId(), "", names.className(leaf), names.testName(leaf), address))
                            : inside);
        }
    }

    private static TestCase inTemplate(TestDescriptor test, String owner) {
        String id = test.getUniqueId().toString();
        MethodSource method = (MethodSource) test.getSource().orElseThrow(IllegalStateException::new);
        return new TestCase(
                id,
                "",
                method.getClassName(),
                method.getMethodName(),
                new Address(owner, id, 0, Address.Kind.CONTAINER));
    }
}
