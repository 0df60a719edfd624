package dev.rune.wire;

import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Leak;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.model.TestEvents;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Stacks;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The test JVM's end of the channel. Every message is sent at once and in one piece, so that a crash loses none. */
public final class JvmChannel implements TestEvents {
    private static final int OUTPUT_CHUNK_CHARS = 1 << 15;
    private static final int PLAN_CHUNK_TESTS = 200;

    private final WireInput in;
    private final OutputStream toMaven;
    private final HugeValues hugeValues;
    private final ByteArrayOutputStream message = new ByteArrayOutputStream(1 << 13);
    private final WireOutput out = new WireOutput(message);
    // Waiting uses semaphores, which can ignore interrupts, because a test may leave its thread interrupted.
    private final Semaphore answers = new Semaphore(0);
    private final Semaphore permissions = new Semaphore(0);
    private volatile @Nullable Batch answer;
    private volatile @Nullable IOException failure;

    private JvmChannel(Line line, @Nullable File folder) {
        hugeValues = new HugeValues(folder);
        in = new WireInput(line.in);
        toMaven = line.out;
    }

    /**
     * Connects to Maven's JVM. The line stays open until this JVM ends, because shutdown hooks may still print.
     *
     * @param onOrphaned runs if Maven goes away before it has let this JVM end
     */
    public static JvmChannel connect(Ticket ticket, JvmIdentity identity, Runnable onOrphaned) throws IOException {
        JvmChannel channel = new JvmChannel(Entrance.enter(ticket.address), ticket.folder);
        channel.out.writeText(ticket.secret);
        channel.out.writeInt(WireOutput.FORMAT);
        channel.out.writeIdentity(identity);
        channel.message.writeTo(channel.toMaven);
        Thread control = new Thread(() -> channel.obey(onOrphaned), "rune-control");
        control.setDaemon(true);
        control.start();
        return channel;
    }

    /** Waits for work. Returns null once there is no more. */
    public @Nullable Batch nextBatch() throws IOException {
        answers.acquireUninterruptibly();
        checkFailure();
        return answer;
    }

    /** Asks what is to run again before the current batch goes on. Returns null for nothing. */
    public @Nullable Batch nextReruns() {
        send(Message.RERUNS_ASKED, () -> {});
        if (failure == null) {
            answers.acquireUninterruptibly();
        }
        return failure == null ? answer : null;
    }

    /** Sends the end marker that a batch needs to pass. If an earlier message was lost, this throws instead. */
    public void batchFinished() throws IOException {
        send(Message.BATCH_FINISHED, () -> {});
        checkFailure();
    }

    public void surveyed(Survey survey) {
        send(Message.SURVEYED, () -> out.writeSurvey(survey));
    }

    public void jvmFinished() {
        send(Message.JVM_FINISHED, () -> {});
        try {
            while (in.readEnum(Command.values()) != Command.FAREWELL) {
                // Any other command, such as a late request for stacks, is ignored.
            }
        } catch (IOException unanswered) {
            // No answer is needed, since Maven fails the build if the message did not reach it.
        }
    }

    public void dying(Death death, Problem problem) {
        send(Message.DYING, () -> {
            out.writeEnum(death);
            out.writeProblem(problem);
        });
    }

    public void threadLeaked(Leak leak) {
        send(Message.THREAD_LEAKED, () -> out.writeTexts(leak.className, leak.description));
    }

    public void processesAppeared(String className, List<String> pids) {
        send(Message.PROCESSES_APPEARED, () -> {
            out.writeText(className);
            out.writeList(pids);
        });
    }

    @Override
    public void planned(List<TestCase> tests) {
        for (int start = 0; start < tests.size(); start += PLAN_CHUNK_TESTS) {
            List<TestCase> chunk = tests.subList(start, Math.min(tests.size(), start + PLAN_CHUNK_TESTS));
            send(Message.PLANNED, () -> out.writeTests(chunk));
        }
    }

    @Override
    public void suiteStarted(String suite, ReportName name) {
        send(Message.SUITE_STARTED, () -> {
            out.writeText(suite);
            out.writeName(name);
        });
    }

    @Override
    public void suiteFinished(String suite) {
        send(Message.SUITE_FINISHED, () -> out.writeText(suite));
    }

    @Override
    public void stepStarted(TestCase step) {
        send(Message.STEP_STARTED, () -> out.writeTest(step));
    }

    @Override
    public void stepFinished(TestCase step) {
        send(Message.STEP_FINISHED, () -> out.writeTest(step));
    }

    @Override
    public void testStarted(TestCase test, ReportName name) {
        send(Message.TEST_STARTED, () -> {
            out.writeTest(test);
            out.writeName(name);
        });
    }

    @Override
    public void testFinished(TestCase test, Attempt attempt) {
        send(Message.TEST_FINISHED, () -> {
            out.writeTest(test);
            out.writeAttempt(attempt.with(attempt.outcome, hugeValues.bounded(attempt.problem)));
        });
        if (attempt.outcome.isRed() && failure == null) {
            permissions.acquireUninterruptibly();
        }
    }

    @Override
    public void output(String suite, String testId, StandardStream stream, String text) {
        int start = 0;
        while (start < text.length()) {
            int end = Math.min(start + OUTPUT_CHUNK_CHARS, text.length());
            if (end < text.length() && Character.isHighSurrogate(text.charAt(end - 1))) {
                end++;
            }
            String chunk = text.substring(start, end);
            send(Message.OUTPUT, () -> {
                out.writeTexts(suite, testId);
                out.writeEnum(stream);
                out.writeText(chunk);
            });
            start = end;
        }
    }

    /** Carries out Maven's commands. It returns at END, since a thread that is blocked in a read delays the JVM's exit. */
    private void obey(Runnable onOrphaned) {
        try {
            for (Command command = in.readEnum(Command.values());
                    command != Command.END;
                    command = in.readEnum(Command.values())) {
                if (command == Command.RUN || command == Command.SURVEY || command == Command.LIST) {
                    answer = command == Command.RUN
                            ? in.readBatch()
                            : command == Command.LIST ? Batch.LISTING : Batch.SURVEY;
                    answers.release();
                } else if (command == Command.NO_RERUNS) {
                    answer = null;
                    answers.release();
                } else if (command == Command.GO_ON) {
                    permissions.release();
                } else {
                    sendStacks();
                }
            }
        } catch (IOException | OutOfMemoryError e) {
            failure = new IOException("The connection to Maven is lost", e);
            onOrphaned.run();
        } finally {
            answer = null;
            answers.release();
            permissions.release(Integer.MAX_VALUE / 2);
        }
    }

    private void sendStacks() {
        try {
            Stacks stacks = Stacks.ofThisJvm();
            send(Message.STACKS, () -> out.writeList(stacks.threads));
        } catch (OutOfMemoryError heapIsFull) {
            // No answer is sent, and Maven soon stops waiting for one.
        }
    }

    private void checkFailure() throws IOException {
        IOException lost = failure;
        if (lost != null) {
            throw lost;
        }
    }

    /** Sends one message. A failure is thrown only when the batch ends, since frameworks swallow a listener's exceptions. */
    private synchronized void send(Message type, Fields fields) {
        if (failure != null && type != Message.DYING) {
            return;
        }
        try {
            message.reset();
            out.writeEnum(type);
            fields.write();
            message.writeTo(toMaven);
        } catch (IOException | RuntimeException | Error e) {
            // A test may print with its stack nearly full. The overflow is that test's error, and no result is lost.
            if (type == Message.OUTPUT && e instanceof Error) {
                throw (Error) e;
            }
            failure = new IOException("Rune lost an event on its way to Maven", e);
        }
    }

    private interface Fields {
        void write() throws IOException;
    }
}
