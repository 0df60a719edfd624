package dev.rune.kinds;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.jvm.JavaCommand;
import dev.rune.jvm.Job;
import dev.rune.jvm.JvmGroup;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Activities;
import dev.rune.wire.JvmIdentity;
import dev.rune.wire.JvmListener;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tests that each run as a JVM and pass by exiting 0. That JVM has no code of Rune's, so this class reports for it. */
public abstract class Programs implements OwnTests {
    private static final int TAIL_CHARS = 1 << 14;
    private static final Pattern LAST_WORDS =
            Pattern.compile("(?m)^(?:Exception in thread \"main\"|Error:|ERROR:) (.*)");

    protected abstract ProcessBuilder command(JavaCommand java, TestCase test) throws IOException;

    @Override
    public OptionalInt run(JavaCommand java, JvmGroup jvms, Job job, Path ticket)
            throws IOException, InterruptedException {
        // After a lost JVM, batchFinished is not called, since the loss has ended the batch already.
        while (jvms.admitsAnother()) {
            Batch batch = job.nextBatch(true);
            if (batch == null) {
                break;
            }
            List<TestCase> wanted =
                    all().stream().filter(test -> batch.wants(test.address)).collect(toList());
            job.planned(wanted);
            for (TestCase test : wanted) {
                if (!jvms.admitsAnother()) {
                    job.jvmLost(List.of());
                    return OptionalInt.empty();
                }
                runOne(java, jvms, test);
                if (jvms.anyLost()) {
                    return OptionalInt.empty();
                }
            }
            job.batchFinished();
        }
        return OptionalInt.empty();
    }

    private void runOne(JavaCommand java, JvmGroup jvms, TestCase test) throws IOException, InterruptedException {
        long started = Activities.now();
        Process process = command(java, test).start();
        // The listener is set before its callback needs it, as stacks are asked for only once the test has started.
        AtomicReference<JvmListener> greeted = new AtomicReference<>();
        JvmListener jvm = jvms.greet(
                new JvmIdentity(1, process.pid(), Map.of(), List.of()),
                () -> requireNonNull(greeted.get()).stacks(java.stacksOf(process)));
        greeted.set(jvm);
        try {
            ReportName name = ReportName.of(test.className, test.name);
            jvm.suiteStarted(test.suite, ReportName.of(test.suite, ""));
            jvm.testStarted(test, name);
            AtomicReference<String> errors = new AtomicReference<>("");
            ProcessOutput output = new ProcessOutput(process, (stream, text) -> {
                jvm.output(test.suite, test.id, stream, text);
                if (stream == StandardStream.ERR) {
                    String longer = errors.get() + text;
                    errors.set(longer.substring(Math.max(0, longer.length() - TAIL_CHARS)));
                }
            });
            int status = process.waitFor();
            long millis = Activities.now() - started;
            output.drain();
            jvm.testFinished(
                    test,
                    status == 0
                            ? new Attempt(Outcome.PASSED, millis, name, Problem.NONE)
                            : new Attempt(
                                    Outcome.FAILURE,
                                    millis,
                                    name,
                                    describe(test, status, requireNonNull(errors.get()))));
            jvm.suiteFinished(test.suite);
            jvm.jvmFinished();
        } finally {
            process.toHandle().destroyForcibly();
            jvm.disconnected();
        }
    }

    private static Problem describe(TestCase test, int status, String errors) {
        String message = "Exited with status " + status;
        Matcher words = LAST_WORDS.matcher(errors);
        if (!words.find()) {
            return new Problem("Exit", message, message, "");
        }
        message += ": " + words.group(1);
        Matcher frame = Pattern.compile("\tat " + Pattern.quote(test.className) + "[.$][^(]*\\((.+:\\d+)\\)")
                .matcher(errors);
        return new Problem("Exit", message, message, frame.find(words.end()) ? frame.group(1) : "");
    }
}
