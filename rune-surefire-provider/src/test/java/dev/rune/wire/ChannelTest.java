package dev.rune.wire;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.model.Batch;
import dev.rune.model.StandardStream;
import dev.rune.provider.surefire.Reflect;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ChannelTest {
    private static final JvmIdentity JVM = new JvmIdentity(1, 2, Map.of(), List.of());

    private final List<Object> heard = new CopyOnWriteArrayList<>();
    private final CountDownLatch orphaned = new CountDownLatch(1);
    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>(List.of(Batch.ASSIGNED));

    @Test
    void longOutputArrivesWholeWithNoCharacterSplit() throws IOException {
        String text = "x" + "\uD83D\uDE00".repeat(40_000);
        try (JvmServer server = new JvmServer((jvm, askForStacks) -> listener(), heard::add)) {
            JvmChannel channel = JvmChannel.connect(server.ticket(), JVM, orphaned::countDown);
            channel.nextBatch();
            channel.output("suite", "id", StandardStream.OUT, text);
            channel.batchFinished();
            assertThat(channel.nextBatch()).isNull();
            assertThat(heard).hasSizeGreaterThan(1);
            assertThat(heard.stream().map(String.class::cast).collect(joining()))
                    .isEqualTo(text);
            // What a listener throws ends the connection, and is not lost.
            channel.suiteFinished("suite");
        }
        assertThat(heard).last().isInstanceOf(UnsupportedOperationException.class);
        assertThat(orphaned.getCount()).isOne();
    }

    @Test
    void aJvmWithoutTheSecretIsNotServedAndKnowsThatItIsAlone() throws IOException {
        try (JvmServer server = new JvmServer((jvm, askForStacks) -> listener(), heard::add)) {
            Ticket forged = new Ticket(server.ticket().address(), "guess");
            assertThatThrownBy(() ->
                            JvmChannel.connect(forged, JVM, orphaned::countDown).nextBatch())
                    .isInstanceOf(IOException.class);
        }
        assertThat(heard).isEmpty();
        assertThat(orphaned.getCount()).isZero();
    }

    private JvmListener listener() {
        return Reflect.proxy(JvmListener.class, (method, arguments) -> {
            if (method.getName().equals("output")) {
                heard.add(arguments[3]);
            } else if (method.getName().equals("suiteFinished")) {
                throw new UnsupportedOperationException();
            }
            return method.getName().equals("nextBatch") ? batches.poll() : null;
        });
    }
}
