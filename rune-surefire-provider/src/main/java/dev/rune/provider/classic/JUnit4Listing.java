package dev.rune.provider.classic;

import dev.rune.model.Address;
import dev.rune.model.TestCase;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;

/** Asks JUnit 4 for the tests of classes, with Surefire's filters on methods and categories. */
final class JUnit4Listing {
    private static final String FILTERS = "org.apache.maven.surefire.common.junit48.FilterFactory";

    private final BiPredicate<String, String> methods;
    private final @Nullable Filter categories;
    private final List<TestCase> tests = new ArrayList<>();

    private JUnit4Listing(SurefireParameters surefire) {
        methods = surefire.methodFilter();
        Object filters = Reflect.exists(FILTERS)
                ? Reflect.create(
                        Reflect.constructor(Reflect.load(FILTERS), ClassLoader.class, 1), surefire.testLoader())
                : null;
        categories = filters != null
                        && Boolean.TRUE.equals(Reflect.call(filters, "canCreateGroupFilter", surefire.properties()))
                ? (Filter) Reflect.call(filters, "createGroupFilter", surefire.properties())
                : null;
    }

    static List<TestCase> of(List<Class<?>> classes, SurefireParameters surefire) {
        JUnit4Listing listing = new JUnit4Listing(surefire);
        for (Class<?> owner : classes) {
            Request request = Request.aClass(owner);
            Request filtered = listing.categories == null ? request : request.filterWith(listing.categories);
            listing.collect(filtered.getRunner().getDescription(), owner.getName());
        }
        return listing.tests;
    }

    private void collect(Description node, String owner) {
        node.getChildren().forEach(child -> collect(child, owner));
        String className = node.getClassName();
        String method = node.getMethodName();
        // JUnit reports a filter that left nothing as a test of its own.
        if (!node.getChildren().isEmpty() || className.equals(Filter.class.getName())) {
            return;
        }
        if (method == null) {
            tests.add(JUnit4Runner.classStep("", owner, className, TestCase.WHOLE_CLASS));
        } else if (methods.test(className, method)) {
            Address address = JUnit4Runner.address(owner, className, method);
            tests.add(new TestCase(address.selector, "", className, method, address));
        }
    }
}
