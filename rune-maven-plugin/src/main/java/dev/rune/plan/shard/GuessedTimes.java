package dev.rune.plan.shard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rune.cache.key.Contents;
import dev.rune.report.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Guesses the times of test classes from their sources, so that shards without timings can be balanced too. */
public final class GuessedTimes {
    private static final Pattern SOURCE = Pattern.compile("(.+)\\.(java|kt|groovy|scala)");
    private static final Pattern UNIT_TEST = Pattern.compile("Test.*|.*(Test|Tests|TestCase|Spec)");
    private static final Pattern INTEGRATION_TEST = Pattern.compile("IT[A-Z].*|.*(IT|ITCase)");
    private static final Pattern ONE_TEST = Pattern.compile("@(\\w+\\.)*Test\\b|\\bvoid test");
    private static final Pattern MANY_TESTS = Pattern.compile(
            "@(ParameterizedTest|ParameterizedClass|TestFactory|RepeatedTest|Parameters|DataProvider)\\b");
    private static final long MAX_SOURCE_BYTES = 1 << 24;

    private static final long MILLIS_OF_JVM = 1000;
    private static final long MILLIS_OF_CLASS = 50;
    private static final long MILLIS_OF_TEST = 10;
    private static final long MILLIS_OF_ROWS = 200;

    private final Map<String, Map<String, Long>> byExecution = new TreeMap<>();

    /** Takes the sources in a folder, apart from the files that are not wanted. */
    public void add(String module, Path sources, Predicate<Path> wanted) throws IOException {
        for (String name : Files.isDirectory(sources) ? Contents.filesIn(sources) : List.<String>of()) {
            Matcher source = SOURCE.matcher(name);
            Path file = sources.resolve(name);
            if (source.matches() && wanted.test(file) && Files.size(file) <= MAX_SOURCE_BYTES) {
                // All that is looked for is ASCII, so any encoding and any line ends give the same guess.
                add(module, source.group(1).replace('/', '.'), Files.readString(file, ISO_8859_1));
            }
        }
    }

    private void add(String module, String className, String text) {
        String simple = className.substring(className.lastIndexOf('.') + 1);
        boolean isUnit = UNIT_TEST.matcher(simple).matches();
        if ((isUnit || INTEGRATION_TEST.matcher(simple).matches())
                && !text.contains("abstract class " + simple + " ")) {
            long millis = MILLIS_OF_CLASS
                    + MILLIS_OF_TEST * ONE_TEST.matcher(text).results().count()
                    + MILLIS_OF_ROWS * MANY_TESTS.matcher(text).results().count();
            String execution = RunTimings.key(module, isUnit ? Execution.SUREFIRE_KEY : Execution.FAILSAFE_KEY);
            byExecution.computeIfAbsent(execution, first -> new TreeMap<>()).merge(className, millis, Long::sum);
        }
    }

    /** The times stand for every execution of Surefire, or of Failsafe, in their module. */
    public RunTimings asTimings() {
        RunTimings timings = new RunTimings(true);
        byExecution.forEach((execution, classes) -> classes.forEach(
                (name, millis) -> timings.put(execution, name, millis + MILLIS_OF_JVM / classes.size())));
        return timings;
    }
}
