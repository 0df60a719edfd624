package dev.rune.wire;

import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Leak;
import dev.rune.model.TestCase;
import dev.rune.model.output.StandardStream;
import dev.rune.progress.Stacks;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Maven's end of the channel to one test JVM. */
final class Conversation {
    private static final Message[] MESSAGES = Message.values();

    private final WireInput in;
    private final WireOutput out;
    private final Lock sending = new ReentrantLock();

    Conversation(WireInput in, OutputStream out) {
        this.in = in;
        this.out = new WireOutput(new BufferedOutputStream(out));
    }

    /** Serves the JVM's messages, and returns when the JVM has ended. */
    void hold(JvmListener listener) throws IOException {
        try {
            sendNextBatch(listener);
            while (true) {
                receive(listener);
            }
        } catch (EOFException | SocketException | ClosedChannelException ended) {
            // The JVM has ended, and the listener decides whether that was too early.
        }
    }

    /** Asks for stacks, unless another command is being sent, since a frozen JVM may have stopped reading that one. */
    void askForStacks() {
        if (sending.tryLock()) {
            try {
                send(Command.SEND_STACKS, null);
            } finally {
                sending.unlock();
            }
        }
    }

    private void receive(JvmListener listener) throws IOException {
        switch (in.readEnum(MESSAGES)) {
            case SURVEYED:
                listener.surveyed(in.readSurvey());
                break;
            case PLANNED:
                listener.planned(in.readTests());
                break;
            case SUITE_STARTED:
                listener.suiteStarted(in.readText(), in.readName());
                break;
            case SUITE_FINISHED:
                listener.suiteFinished(in.readText());
                break;
            case STEP_STARTED:
                listener.stepStarted(in.readTest());
                break;
            case STEP_FINISHED:
                listener.stepFinished(in.readTest());
                break;
            case TEST_STARTED:
                listener.testStarted(in.readTest(), in.readName());
                break;
            case TEST_FINISHED:
                finishTest(listener, in.readTest(), in.readAttempt());
                break;
            case OUTPUT:
                listener.output(in.readText(), in.readText(), in.readEnum(StandardStream.values()), in.readText());
                break;
            case STACKS:
                listener.stacks(new Stacks(in.readList()));
                break;
            case DYING:
                listener.dying(in.readEnum(Death.values()), in.readProblem());
                break;
            case THREAD_LEAKED:
                listener.threadLeaked(new Leak(in.readText(), in.readText()));
                break;
            case PROCESSES_APPEARED:
                listener.processesAppeared(in.readText(), in.readList());
                break;
            case RERUNS_ASKED:
                Batch reruns = listener.nextReruns();
                send(reruns == null ? Command.NO_RERUNS : Command.RUN, reruns);
                break;
            case BATCH_FINISHED:
                listener.batchFinished();
                sendNextBatch(listener);
                break;
            case JVM_FINISHED:
                listener.jvmFinished();
                send(Command.FAREWELL, null);
                break;
        }
    }

    private void finishTest(JvmListener listener, TestCase test, Attempt attempt) {
        listener.testFinished(test, attempt);
        if (attempt.outcome.isRed() && listener.mayGoOn()) {
            send(Command.GO_ON, null);
        }
    }

    private void sendNextBatch(JvmListener listener) {
        Batch batch = listener.nextBatch();
        if (batch != null && (batch.isSurvey() || batch.isListing())) {
            send(batch.isSurvey() ? Command.SURVEY : Command.LIST, null);
        } else {
            send(batch == null ? Command.END : Command.RUN, batch);
        }
    }

    private void send(Command command, @Nullable Batch batch) {
        sending.lock();
        try {
            out.writeEnum(command);
            if (batch != null) {
                out.writeBatch(batch);
            }
            out.flush();
        } catch (IOException ended) {
            // The JVM has ended, but the messages that it sent before must still be read.
        } finally {
            sending.unlock();
        }
    }
}
