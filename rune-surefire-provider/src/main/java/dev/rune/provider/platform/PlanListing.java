package dev.rune.provider.platform;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.List;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestIdentifier;

/** Lists the tests of discovery requests. */
final class PlanListing {
    final List<TestCase> tests = new ArrayList<>();

    void add(Launcher launcher, LauncherDiscoveryRequest request) {
        ClassTemplates templates = new ClassTemplates();
        PlatformNames names = new PlatformNames(launcher.discover(templates.watching(request)), false);
        for (TestIdentifier leaf : names.leaves()) {
            TestCase test = names.testCase(leaf, "");
            List<TestCase> inside = templates.methods.entrySet().stream()
                    .filter(method -> Selectors.isBelow(method.getKey(), test.id))
                    .map(method -> inTemplate(method.getKey(), method.getValue(), test.address.owner))
                    .collect(toList());
            tests.addAll(inside.isEmpty() ? singletonList(test) : inside);
        }
    }

    private static TestCase inTemplate(String id, MethodSource method, String owner) {
        return new TestCase(
                id,
                "",
                JupiterIds.className(id),
                method.getClassName(),
                method.getMethodName(),
                method.getMethodName(),
                new Address(owner, id, 0, Address.Kind.CONTAINER));
    }
}
