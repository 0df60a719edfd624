package dev.rune.wire;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.model.StandardStream;
import dev.rune.provider.surefire.Reflect;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ChannelTest {
    private final List<Object> heard = new CopyOnWriteArrayList<>();

    @Test
    void longOutputArrivesWholeWithNoCharacterSplit() throws IOException {
        String text = "x" + "\uD83D\uDE00".repeat(40_000);
        try (JvmServer server = new JvmServer((fork, properties) -> listener(), heard::add)) {
            JvmChannel channel = JvmChannel.connect(server.ticket(), 1, new Properties());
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
    }

    @Test
    void aJvmWithoutTheSecretIsNotServed() throws IOException {
        try (JvmServer server = new JvmServer((fork, properties) -> listener(), heard::add)) {
            Ticket forged = new Ticket(server.ticket().address(), "guess");

            assertThatThrownBy(() ->
                            JvmChannel.connect(forged, 1, new Properties()).nextBatch())
                    .isInstanceOf(IOException.class);
        }
        assertThat(heard).isEmpty();
    }

    private JvmListener listener() {
        return Reflect.proxy(JvmListener.class, (method, arguments) -> {
            if (method.getName().equals("output")) {
                heard.add(arguments[3]);
            } else if (method.getName().equals("suiteFinished")) {
                throw new UnsupportedOperationException();
            }
            return null;
        });
    }
}
