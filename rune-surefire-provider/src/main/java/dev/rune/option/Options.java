package dev.rune.option;

import static dev.rune.option.Option.Scope.BUILD;
import static dev.rune.option.Option.Scope.MODULE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Every option of Rune's. */
public final class Options {
    private static final List<Option<?>> DECLARED = new ArrayList<>();

    public static final Option<Boolean> SKIP = declare(
            "rune.skip",
            ValueType.FLAG,
            "false",
            MODULE,
            "Stock Maven, exactly. In a module's POM: stock Surefire for that module.");

    public static final Option<Optional<Path>> HOME = declare(
            "rune.home",
            ValueType.PATH,
            "~/.m2/rune",
            BUILD,
            "The folder where Rune remembers which JVM flags suited each module.");

    public static final Option<Set<String>> SAFE_GOALS = declare(
            "rune.safeGoals",
            ValueType.GOALS,
            "",
            MODULE,
            "More plugin:goal names, separated by commas, that may run beside tests.");

    public static final Option<Boolean> OVERLAP = declare(
            "rune.overlap",
            ValueType.FLAG,
            "true",
            MODULE,
            "If false, each of the module's goals waits for all tests that stock Maven would have run before it.");

    public static final Option<Boolean> TUNE_JVM = declare(
            "rune.tuneJvm",
            ValueType.FLAG,
            "true",
            MODULE,
            "Lets Rune tune the JIT compiler of Surefire's JVMs, and of Maven's own unless it is a daemon."
                    + " Your own flags win.");

    public static final Option<Boolean> CAPTURE = declare(
            "rune.capture", ValueType.FLAG, "true", MODULE, "If false, tests' output is also shown as it is written.");

    public static final Option<Boolean> VERBOSE =
            declare("rune.verbose", ValueType.FLAG, "false", MODULE, "A line for every test, with its time.");

    public static final Option<Optional<Path>> JUNIT = declare(
            "rune.junit",
            ValueType.PATH,
            "",
            BUILD,
            "One JUnit XML file with the tests of all modules, besides the usual reports.");

    public static final Option<Optional<Path>> JSON = declare(
            "rune.json",
            ValueType.PATH,
            "",
            BUILD,
            "A file for the event stream, one JSON object a line. The value - means standard output.");

    private Options() {}

    public static List<Option<?>> all() {
        return Collections.unmodifiableList(DECLARED);
    }

    private static <T> Option<T> declare(
            String name, ValueType<T> type, String defaultText, Option.Scope scope, String meaning) {
        Option<T> option = new Option<>(name, type, defaultText, scope, meaning);
        DECLARED.add(option);
        return option;
    }
}
