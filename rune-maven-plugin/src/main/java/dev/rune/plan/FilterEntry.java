package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.report.console.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One name in {@code rune.filter}, and the tests that it stands for. */
final class FilterEntry {
    private static final Pattern NUMBERS = Pattern.compile("(\\[\\d{1,9}])+");

    static final FilterEntry ALL = new FilterEntry("", false);

    final String text;
    final boolean isExact;

    /** The entry's text before its rows, such as {@code [3]}. It is matched alone, as rows appear only when they run. */
    private final String method;

    private final String rows;

    /** An empty text selects all tests. */
    FilterEntry(String text, boolean isExact) {
        this.text = text;
        this.isExact = isExact && !text.isEmpty();
        int bracket = text.endsWith("]") ? text.indexOf('[') : -1;
        method = bracket < 0 ? text : text.substring(0, bracket);
        rows = text.substring(method.length());
    }

    /** A class stands for tests that are not known one by one. */
    static String nameOf(TestCase test) {
        return typed(test.standsForClass() ? test.className : test.fullName());
    }

    FilterEntry withoutRows() {
        return new FilterEntry(method, isExact);
    }

    boolean namesRows() {
        return !rows.isEmpty();
    }

    /** True if this entry can be why the test has a result. A class that fails or is skipped whole hides its methods. */
    boolean explains(TestCase result) {
        Address address = result.address;
        boolean hidesTests = result.standsForClass() || result.name.equals("initializationError");
        if (takes(result) || takesClass(address.owner) || takesClass(result.suite)) {
            return true;
        }
        if (hidesTests) {
            return asksForMethodOf(result.className);
        }
        boolean ofMethod =
                mayTake(result.className + "#" + result.method) || mayTake(result.codeClass + "#" + result.method);
        if (address.selector.contains("[engine:junit-jupiter]")) {
            // A container's tests have more numbers than the entry, and a method that failed before its rows has fewer.
            String ownRows = result.name.substring(result.method.length());
            return ofMethod && (ownRows.startsWith(rows) || (address.isContainer() && rows.startsWith(ownRows)));
        }
        if (namesRows() && address.kind == Address.Kind.CHAINED_TEST && !address.isOnPlatform()) {
            // TestNG's selector ends in the row's number from 0, unless this TestNG can't tell its rows apart.
            String last = address.selector.substring(address.selector.lastIndexOf('/') + 1);
            return ofMethod && (!last.matches("\\d{1,9}") || rows.equals("[" + (Integer.parseInt(last) + 1) + "]"));
        }
        return ofMethod && (address.kind != Address.Kind.TEST || !namesRows());
    }

    /** A name as it can be given on a command line. */
    private static String typed(String name) {
        return Words.printable(name).strip();
    }

    /** True if all that runs through the class is selected, with its nested classes. */
    boolean takesClass(String className) {
        return isExact ? className.equals(text) || className.startsWith(text + "$") : className.contains(text);
    }

    boolean asksForMethodOf(String className) {
        int hash = text.indexOf('#');
        return hash > 0 && (isExact ? text.startsWith(className + "#") : className.endsWith(text.substring(0, hash)));
    }

    /** True if the test of this {@code Class#method}, or some row of it, may be selected. */
    boolean mayTake(String name) {
        return isExact
                ? takesClass(name.replaceFirst("#.*", ""))
                        || typed(name).equals(method)
                        || typed(name).equals(text)
                : name.contains(text) || (!rows.isEmpty() && name.endsWith(method));
    }

    /** True if the test is selected whole. */
    boolean takes(TestCase test) {
        if (isExact) {
            return test.wholeNames().stream().map(FilterEntry::typed).anyMatch(text::equals);
        }
        return nameOf(test).contains(text) || inBaseClass(test).contains(text);
    }

    /** Returns the test's name under the class that has its code, as an inherited nested class answers to that too. */
    private static String inBaseClass(TestCase test) {
        return test.codeClass + nameOf(test).substring(typed(test.className).length());
    }

    /** The addresses that run what is selected of a listed test. */
    List<Address> select(TestCase test) {
        Address address = test.address;
        if (!address.owner.isEmpty() && takesClass(address.owner)) {
            return List.of(Address.ofClass(address.owner));
        }
        if (takes(test)) {
            return List.of(address);
        }
        if (rows.isEmpty() || !(mayTake(nameOf(test)) || mayTake(inBaseClass(test)))) {
            return List.of();
        }
        return rowsOf(address).stream()
                .map(row -> new Address(address.owner, row, 0, Address.Kind.TEST))
                .collect(toList());
    }

    /** The rows that are selected of a test that is not selected whole, as in {@code [3]}. It is empty for any other. */
    String rowsWantedOf(TestCase test) {
        return takes(test) || takesClass(test.address.owner) ? "" : rows;
    }

    private List<String> rowsOf(Address address) {
        String selector = address.selector;
        if (!selector.startsWith("[")) {
            // JUnit 4 has listed its rows, and TestNG's are known by their arguments.
            return address.kind == Address.Kind.CHAINED_TEST ? List.of(selector + "/" + Selectors.of(rows)) : List.of();
        }
        if (!selector.contains("[engine:junit-jupiter]")) {
            // Other engines can't be asked for a row.
            return address.isContainer() ? List.of(selector) : List.of();
        }
        return NUMBERS.matcher(rows).matches() ? jupiterRows(selector) : List.of();
    }

    /** Builds the rows' Jupiter ids. Each number goes to the next template in the id, and a factory takes all the rest. */
    private List<String> jupiterRows(String selector) {
        Deque<String> numbers =
                new ArrayDeque<>(List.of(rows.substring(1, rows.length() - 1).split("]\\[", -1)));
        StringJoiner id = new StringJoiner("/");
        for (String part : selector.split("/", -1)) {
            id.add(part);
            Matcher template = Pattern.compile("\\[(?:nested-)?((?:class|test)-template):.*")
                    .matcher(part);
            if (template.matches() && !numbers.isEmpty()) {
                id.add("[" + template.group(1) + "-invocation:#" + numbers.remove() + "]");
            } else if (part.startsWith("[test-factory:") && !numbers.isEmpty()) {
                String last = numbers.removeLast();
                numbers.forEach(number -> id.add("[dynamic-container:#" + number + "]"));
                return List.of(id + "/[dynamic-test:#" + last + "]", id + "/[dynamic-container:#" + last + "]");
            }
        }
        return numbers.isEmpty() ? List.of(id.toString()) : List.of();
    }
}
