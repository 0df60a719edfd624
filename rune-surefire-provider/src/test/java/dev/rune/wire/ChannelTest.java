package dev.rune.wire;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.model.Batch;
import dev.rune.model.output.StandardStream;
import dev.rune.provider.surefire.Reflect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest {
    private static final JvmIdentity JVM = new JvmIdentity(1, 2, Map.of(), List.of());

    private final List<Object> heard = new CopyOnWriteArrayList<>();
    private final CountDownLatch orphaned = new CountDownLatch(1);
    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>(List.of(Batch.ASSIGNED));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void longOutputArrivesWholeWithNoCharacterSplit(boolean byPort) throws IOException {
        String text = "x" + "\uD83D\uDE00".repeat(40_000);
        try (JvmServer server = new JvmServer(
                byPort ? new PortEntrance() : Entrance.open(folder), (jvm, askForStacks) -> listener(), heard::add)) {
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
        try (JvmServer server = new JvmServer(new PortEntrance(), (jvm, askForStacks) -> listener(), heard::add)) {
            Ticket forged = new Ticket(server.ticket().address, "guess");
            assertThatThrownBy(() ->
                            JvmChannel.connect(forged, JVM, orphaned::countDown).nextBatch())
                    .isInstanceOf(IOException.class);
        }
        assertThat(heard).isEmpty();
        assertThat(orphaned.getCount()).isZero();
    }

    @Test
    void jvmsThatConnectAtOnceEachGetPipesOfTheirOwn() throws IOException {
        Set<Integer> greeted = ConcurrentHashMap.newKeySet();
        batches.clear();
        JvmServer.Greeter greeter = (jvm, askForStacks) -> {
            greeted.add(jvm.forkNumber);
            return listener();
        };
        try (JvmServer server = new JvmServer(folder, greeter, error -> {})) {
            IntStream.range(0, 8)
                    .mapToObj(fork -> CompletableFuture.runAsync(
                            () -> visit(server.ticket(), fork), task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(greeted).hasSize(8);
        try (Stream<Path> left = Files.walk(folder)) {
            assertThat(left).allMatch(Files::isDirectory);
        }
    }

    private void visit(Ticket ticket, int fork) {
        try {
            JvmChannel channel = JvmChannel.connect(ticket, new JvmIdentity(fork, 2, Map.of(), List.of()), () -> {});
            assertThat(channel.nextBatch()).isNull();
            // The listener throws, which ends the connection as the JVM's end would.
            channel.suiteFinished("suite");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
