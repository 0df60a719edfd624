package dev.rune.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Address;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.option.NameList;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Words the Maven commands that run some tests of one execution again. */
public final class RerunCommand {
    /** This option makes the filter exact. In {@link #narrowing}, it marks tests that Surefire's filter can't reach. */
    public static final String BY_NAME = "-Drune.exact";

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.,:=/@+-]+");
    private static final Pattern CLASS_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");

    /** Matches what may differ in a row's name next time: an identity hash, a UUID, a time, or what TestNG injects. */
    private static final Pattern CHANGING = Pattern.compile(
            "@\\p{XDigit}{5,8}\\b|\\$\\$Lambda|\\p{XDigit}{8}-\\p{XDigit}{4}-|\\d\\d:\\d\\d|\\d{10}|\\bpublic \\S+ \\S+\\(");

    private static final Pattern TESTNG_ROW = Pattern.compile(".*/(\\d{1,9})");
    private static final Pattern PLAIN_ARGUMENTS = Pattern.compile("\\P{Cc}*");
    private static final int MAX_NAME_CHARS = 200;
    private static final Pattern METHOD_NAME = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    public final List<String> build;
    public final List<String> narrowing;
    public final boolean isFailsafe;

    /** Takes the words that run the whole execution, and the options that Surefire's filter needs beside it. */
    public RerunCommand(List<String> build, List<String> narrowing, boolean isFailsafe) {
        this.build = build;
        this.narrowing = narrowing;
        this.isFailsafe = isFailsafe;
    }

    /** Returns the command for one test. It uses {@code rune.filter}, which fails the build if the name is gone. */
    public String of(TestCase test) {
        Address address = test.address;
        if (!address.owner.isEmpty() || !address.selector.isEmpty()) {
            return command("", filter(listedName(test)));
        }
        // Where Surefire runs the tests itself, only its own filter narrows them.
        String pattern = pattern(test);
        String name = pattern.contains("#") ? test.className + "#" + test.method : pattern;
        return command(pattern, name.isEmpty() ? List.of() : filter(name));
    }

    private static List<String> filter(String name) {
        return List.of(BY_NAME, "-Drune.filter=" + NameList.escaped(name));
    }

    /** Returns the name to filter by. A test that no listing has gives its class's. */
    private String listedName(TestCase test) {
        Address address = test.address;
        if (narrowing.contains(BY_NAME)) {
            return address.isContainer() ? test.className : test.fullName();
        }
        if (!address.isOnPlatform() && !isIn(test.className, address.owner)) {
            // JUnit 4 may call anything a class, such as a feature of Cucumber's.
            return address.owner;
        }
        return isMethod(test) ? test.className + "#" + nameOrMethod(test) : test.className;
    }

    /** Returns the name with its row, or without it where the next run could not be asked for that row. */
    private static String nameOrMethod(TestCase test) {
        Address address = test.address;
        if (!test.name.startsWith(test.method + "[") || address.selector.isEmpty()) {
            return test.method;
        }
        if (address.selector.contains("[engine:junit-jupiter]")) {
            return test.name;
        }
        boolean nameWillDo = test.name.length() <= MAX_NAME_CHARS
                && !CHANGING.matcher(test.name).find();
        if (address.kind != Address.Kind.CHAINED_TEST) {
            return nameWillDo && address.isRow() ? test.name : test.method;
        }
        // TestNG's own provider also takes a row's number, which its selector counts from 0.
        Matcher row = TESTNG_ROW.matcher(address.selector);
        if (address.isOnPlatform() || !row.matches()) {
            return test.method;
        }
        return nameWillDo && PLAIN_ARGUMENTS.matcher(test.name).matches()
                ? test.name
                : test.method + "[" + (Integer.parseInt(row.group(1)) + 1) + "]";
    }

    /** True if the test is a method. TestNG's configuration methods are not, since their selectors don't lead to them. */
    private static boolean isMethod(TestCase test) {
        Address address = test.address;
        if (address.isOnPlatform() || address.selector.isEmpty()) {
            return !test.method.isEmpty();
        }
        List<String> parts = Selectors.parts(address.selector);
        return parts.size() >= Selectors.METHOD_PARTS && parts.get(2).startsWith(test.method);
    }

    private static boolean isIn(String className, String outer) {
        return className.equals(outer) || className.startsWith(outer + "$");
    }

    /** Returns the command that runs the polluters and then the victim, in one JVM. */
    public String ofPollution(List<TestCase> polluters, TestCase victim) {
        if (narrowing.contains(BY_NAME)) {
            return command("", List.of("-Drune.retries=0"));
        }
        List<String> patterns = Stream.concat(polluters.stream(), Stream.of(victim))
                .map(RerunCommand::pattern)
                .distinct()
                .collect(toList());
        boolean inOrder = polluters.get(0).className.compareTo(victim.className) <= 0;
        String order = "-D" + (isFailsafe ? "failsafe" : "surefire") + ".runOrder=" + (inOrder ? "" : "reverse")
                + "alphabetical";
        List<String> more = new ArrayList<>(List.of(order, "-DforkCount=1", "-Drune.retries=0"));
        // Surefire's filter may match nothing in a reactor, so Rune's is added: it covers all and must match.
        String shared = sharedStart(patterns).replaceFirst("#.*", "");
        if (!shared.isEmpty()) {
            more.add("-Drune.filter=" + shared);
        }
        return command(String.join(",", patterns), more);
    }

    private static String sharedStart(List<String> names) {
        char[] first = Collections.min(names).toCharArray();
        int mismatch = Arrays.mismatch(first, Collections.max(names).toCharArray());
        return new String(first, 0, mismatch < 0 ? first.length : mismatch);
    }

    private String command(String pattern, List<String> more) {
        List<String> words = new ArrayList<>(build);
        if (!pattern.isEmpty()) {

            words.add((isFailsafe ? "-Dit.test=" : "-Dtest=") + pattern);
            words.addAll(narrowing);
        }
        words.addAll(more);
        // Of two words that set one property, the later one stays.
        Set<String> properties = new HashSet<>();
        for (int index = words.size() - 1; index >= 0; index--) {
            if (words.get(index).startsWith("-D")
                    && !properties.add(words.get(index).split("=", 2)[0])) {
                words.remove(index);
            }
        }
        return words.stream().map(RerunCommand::quoted).collect(joining(" "));
    }

    /** Returns the narrowest pattern for Surefire's filter that has the test, or empty if none can narrow the run. */
    private static String pattern(TestCase test) {
        Address address = test.address;
        String className = test.className;
        String owner = address.owner;
        if (owner.isEmpty() && address.selector.isEmpty()) {
            // Surefire's report has an inherited nested class under the name of its base class.
            owner = className.contains("$") && !isIn(className, test.suite) ? test.suite : className;
            // A name with no package may be an engine's, a suite's or a display name.
            owner = owner.contains(".") ? owner : "";
        }
        if (!CLASS_NAME.matcher(owner).matches()) {
            return "";
        }
        if (!isIn(test.codeClass, owner)) {
            return owner;
        }
        String method = test.method;
        // Surefire's filter can't name a scenario, or a sentence.
        boolean inCode = !address.isOnPlatform()
                || address.selector.contains(":" + method + "(")
                || address.selector.contains(":" + method + "%5B");
        if (!isMethod(test) || !inCode || !METHOD_NAME.matcher(method).matches()) {
            return className;
        }
        // JUnit 4 filters by the name with its row, so the pattern needs a wildcard.
        boolean rowInName = test.name.startsWith(method + "[") && !address.selector.contains("[engine:junit-jupiter]");
        return className + "#" + method + (rowInName ? "*" : "");
    }

    private static String quoted(String word) {
        boolean plain = PLAIN_WORD.matcher(word).matches();
        if (File.separatorChar == '\\') {
            // cmd.exe knows only these quotes, and PowerShell splits a bare option at its dot.
            return plain && !word.startsWith("-D") ? word : '"' + word.replace("\"", "\"\"") + '"';
        }
        return plain ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
