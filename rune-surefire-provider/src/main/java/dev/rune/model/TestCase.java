package dev.rune.model;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** One test: a method, a parameter row, a scenario, or a class's own set-up and tear-down. */
public final class TestCase {
    /** The name under which a class fails when no test of its own is to blame. */
    public static final String CLASS_LEVEL = "(set-up or tear-down)";

    /** This name stands for a class's tests that have not run, where they are not known one by one. */
    public static final String WHOLE_CLASS = "(remaining tests)";

    /** On the JUnit Platform, this is the test's unique id. */
    public final String id;
    /** The key of the suite, which is one report file, that the test belongs to. */
    public final String suite;
    /** A nested class that is inherited is named after the subclass that runs it, as in {@code shop.ListTest$WhenEmpty}. */
    public final String className;
    /** The class as the JVM knows it. It differs from {@link #className} only for a nested class that is inherited. */
    public final String codeClass;
    /** The name is the method's, with {@code [3]} for a row. Unlike a report name, it is the same on every Surefire. */
    public final String name;
    /** The test and all its rows are listed under this name, which is empty if only the class is listed. */
    public final String method;

    public final Address address;

    /** The name that the test's framework shows to people, such as a row's arguments. It is {@link #name} if there is none. */
    public final String displayName;

    /** Creates a test whose method is derived from its name, and whose code is in the named class. */
    public TestCase(String id, String suite, String className, String name, Address address) {
        this(id, suite, className, className, name, methodOf(name, address), address);
    }

    public TestCase(
            String id, String suite, String className, String codeClass, String name, String method, Address address) {
        this(id, suite, className, codeClass, name, method, address, name);
    }

    private TestCase(
            String id,
            String suite,
            String className,
            String codeClass,
            String name,
            String method,
            Address address,
            String displayName) {
        this.displayName = displayName;
        this.codeClass = codeClass;
        this.method = method;
        this.address = address;
        this.id = id;
        this.suite = suite;
        this.className = className;
        this.name = name;
    }

    /** Returns the class and the name, as in {@code shop.CartTest#adds[2]}. */
    public String fullName() {
        return className + (standsForClass() ? " " : "#") + name;
    }

    public boolean standsForClass() {
        return name.equals(CLASS_LEVEL) || name.equals(WHOLE_CLASS);
    }

    /**
     * Returns the whole names that select the test in a filter or a quarantine: its own, its method's, and those of its
     * class and the enclosing classes. An inherited nested class also has the name that its base class gives it.
     */
    public Set<String> wholeNames() {
        Set<String> names = new LinkedHashSet<>();
        for (String type : new LinkedHashSet<>(Arrays.asList(className, codeClass))) {
            names.add(type + (standsForClass() ? " " : "#") + name);
            if (!method.isEmpty()) {
                names.add(type + "#" + method);
            }
            // TestNG's engine lists a method with the types of its parameters.
            if (name.startsWith(method + "(")) {
                names.add(type + "#" + TestNames.withoutRow(name));
            }
            for (int end = type.length(); end > 0; end = type.lastIndexOf('$', end - 1)) {
                names.add(type.substring(0, end));
            }
        }
        return names;
    }

    /** The top-level class through which the test runs, and to which its time is charged. */
    public String unit() {
        return topLevel(address.owner.isEmpty() ? className : address.owner);
    }

    public static String topLevel(String className) {
        int nested = className.indexOf('$');
        return nested < 0 ? className : className.substring(0, nested);
    }

    /** Derives the method from a name. A test without a selector was read from Surefire's report, and is named as there. */
    private static String methodOf(String name, Address address) {
        if (name.equals(CLASS_LEVEL) || name.equals(WHOLE_CLASS)) {
            return "";
        }
        return address.selector.isEmpty() ? TestNames.methodInReport(name) : TestNames.withoutRow(name);
    }

    public TestCase withId(String otherId) {
        return otherId.equals(id)
                ? this
                : new TestCase(otherId, suite, className, codeClass, name, method, address, displayName);
    }

    /** Returns a copy with this display name, unless that is empty. */
    public TestCase shownAs(String shown) {
        return shown.isEmpty() ? this : new TestCase(id, suite, className, codeClass, name, method, address, shown);
    }

    /** Creates a test that Rune finds and runs without a framework. Its class is its suite. */
    public static TestCase own(String className, String name) {
        String selector = Selectors.of(className, name);
        long fingerprint = Address.fingerprintOf(Collections.singleton(selector));
        return new TestCase(
                className + "#" + name,
                className,
                className,
                name,
                new Address(className, selector, fingerprint, Address.Kind.TEST));
    }

    /** Creates a placeholder for all of a class's tests. */
    public static TestCase wholeClass(String className) {
        return new TestCase(className, "", className, WHOLE_CLASS, Address.ofClass(className));
    }
}
