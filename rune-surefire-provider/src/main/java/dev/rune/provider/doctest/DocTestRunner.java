package dev.rune.provider.doctest;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.Problems;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.batch.BatchRunner;
import dev.rune.provider.batch.OutputRouter;
import dev.rune.provider.batch.Service;
import dev.rune.provider.surefire.CapturingStream;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The main class of a JVM that runs doc tests. */
public final class DocTestRunner implements BatchRunner {
    /** The name of each generated class has this text before its number. */
    public static final String CLASS_MARK = "$Doctest";

    private final List<Example> examples;
    private final Path classes;
    private final TestEvents events;
    private final OutputRouter output;
    private final Set<Example> compiled = new HashSet<>();
    private final Map<Example, Problem> compileErrors = new HashMap<>();

    private DocTestRunner(List<Example> examples, Path classes, TestEvents events) {
        this.examples = examples;
        this.classes = classes;
        this.events = events;
        output = new OutputRouter(events);
        System.setOut(CapturingStream.printingTo(text -> output.write(StandardStream.OUT, text)));
        System.setErr(CapturingStream.printingTo(text -> output.write(StandardStream.ERR, text)));
    }

    /** Takes the ticket, the index of examples, and an empty folder that is on the class path. */
    public static void main(String[] arguments) throws IOException {
        List<Example> examples = Example.readAll(Paths.get(arguments[1]));
        Service.serve(
                Ticket.read(Paths.get(arguments[0])),
                1,
                false,
                emptyList(),
                events -> new DocTestRunner(examples, Paths.get(arguments[2]), events),
                runner -> new Survey(emptyList(), "they are doc tests"));
        // Exit explicitly, because an example may have left a thread running.
        System.exit(0);
    }

    @Override
    public void run(Batch batch) {
        List<Example> wanted = examples.stream()
                .filter(example -> batch.wants(example.test.address))
                .collect(toList());
        events.planned(wanted.stream().map(example -> example.test).collect(toList()));
        try {
            compileErrors.putAll(ExampleCompiler.compile(
                    wanted.stream().filter(compiled::add).collect(toList()), classes));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        wanted.stream()
                .collect(groupingBy(example -> example.test.suite, LinkedHashMap::new, toList()))
                .forEach((suite, ofClass) -> {
                    events.suiteStarted(suite, ReportName.of(suite, ""));
                    ofClass.forEach(this::run);
                    events.suiteFinished(suite);
                });
    }

    @Override
    public void close() {}

    private void run(Example example) {
        TestCase test = example.test;
        ReportName name = ReportName.of(test.className, test.name);
        events.testStarted(test, name);
        OutputRouter.Owner owner = output.open(test.suite, test.id);
        Problem problem = compileErrors.getOrDefault(example, Problem.NONE);
        Outcome outcome = compileErrors.containsKey(example) ? Outcome.ERROR : Outcome.PASSED;
        try {
            if (outcome == Outcome.PASSED) {
                ClassLoader loader = ClassLoader.getSystemClassLoader();
                loader.setClassAssertionStatus(example.generatedClass, true);
                Method code = loader.loadClass(example.generatedClass).getDeclaredMethod("run");
                code.setAccessible(true);
                code.invoke(null);
            }
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable thrown = e instanceof InvocationTargetException ? e.getCause() : e;
            outcome = thrown instanceof AssertionError ? Outcome.FAILURE : Outcome.ERROR;
            problem = atLineOf(example, Problems.describe(thrown, test.className));
        }
        Thread.interrupted();
        events.testFinished(test, new Attempt(outcome, owner.close(), name, problem));
    }

    /** Locates the problem in the example's own frame, since the innermost frame may be in the documented class's code. */
    private static Problem atLineOf(Example example, Problem problem) {
        Matcher frame = Pattern.compile(Pattern.quote(example.generatedClass) + "[.$][^(\\s]*\\(([^)]+)\\)")
                .matcher(problem.trace());
        return frame.find() ? problem.at(frame.group(1)) : problem;
    }
}
