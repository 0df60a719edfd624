package dev.rune;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Problems;
import dev.rune.model.ReportName;
import dev.rune.model.Selectors;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.CapturedOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.report.Execution;
import dev.rune.report.RerunCommand;
import dev.rune.report.Suite;
import dev.rune.report.failure.Place;
import dev.rune.report.failure.Sources;
import dev.rune.report.failure.ValueFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Made-up results. */
public final class Results {
    public static final Execution CORE = new Execution(
            "shop",
            "core",
            "default-test",
            "core",
            false,
            true,
            new RerunCommand(List.of("mvn", "test"), List.of(), false),
            Sources.NONE,
            new ValueFiles(Path.of("").toAbsolutePath(), Path.of("target", "rune")));

    private Results() {}

    public static Attempt attempt(String name, Outcome outcome, Problem problem) {
        return new Attempt(outcome, 20, ReportName.of("shop.CartTest", name), problem);
    }

    public static TestResult result(Attempt... attempts) {
        String name = attempts[0].reportName.name;
        return new TestResult(test("shop.CartTest", name), List.of(attempts), 0);
    }

    public static TestCase test(String className, String name) {
        return new TestCase(
                name,
                "suite",
                className,
                name,
                new Address(className, Selectors.of(className, className, name), 0, Address.Kind.TEST));
    }

    /** A test of {@code shop.BrokenTest}, in a nested class that it inherits. */
    public static TestCase inherited() {
        String id = "[engine:junit-jupiter]/[class:shop.BrokenTest]/[nested-class:Empty]/[method:holds()]";
        return new TestCase(
                id,
                "suite",
                "shop.BrokenTest$Empty",
                "shop.Contract$Empty",
                "holds",
                "holds",
                new Address("shop.BrokenTest", id, 0, Address.Kind.TEST));
    }

    public static Suite suite(TestResult... results) {
        Suite suite = new Suite(ReportName.of("shop.CartTest", ""), 1, Map.of());
        Stream.of(results).forEach(suite::add);
        suite.took(1500);
        return suite;
    }

    public static CapturedOutput printed(String text) {
        return new CapturedOutput() {
            @Override
            public boolean has(StandardStream stream) {
                return stream == StandardStream.OUT;
            }

            @Override
            public void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) throws IOException {
                target.accept(text);
            }
        };
    }

    /** An execution whose project has every class in the package {@code shop}. */
    public static Execution withSources() {
        Sources sources = (path, line) -> Optional.of(new Place("src/" + path, line, line, List.of("code();")))
                .filter(any -> path.startsWith("shop/"));
        return new Execution("shop", "core", "default-test", "core", false, true, CORE.rerun, sources, CORE.valueFiles);
    }

    /** Gives an exception these frames, each as in {@code shop.Cart.total:12}. */
    public static <T extends Throwable> T at(T thrown, String... frames) {
        thrown.setStackTrace(Stream.of(frames)
                .map(frame -> {
                    String[] parts = frame.split("\\.(?=[^.]*:)|:");
                    String file = parts[0].substring(parts[0].lastIndexOf('.') + 1) + ".java";
                    return new StackTraceElement(parts[0], parts[1], file, Integer.parseInt(parts[2]));
                })
                .toArray(StackTraceElement[]::new));
        return thrown;
    }

    public static TestResult failed(String name, Throwable thrown) {
        return result(attempt(
                name,
                thrown instanceof AssertionError ? Outcome.FAILURE : Outcome.ERROR,
                Problems.describe(thrown, "shop.CartTest")));
    }
}
