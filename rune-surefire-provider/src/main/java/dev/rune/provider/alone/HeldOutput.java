package dev.rune.provider.alone;

import dev.rune.model.CapturedOutput;
import dev.rune.model.StandardStream;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The start of what one attempt printed, kept in the test JVM's heap until its test has a verdict. */
final class HeldOutput implements CapturedOutput {
    private static final int MAX_CHARS = 1 << 20;

    private final Map<StandardStream, StringBuilder> texts = new EnumMap<>(StandardStream.class);

    void append(StandardStream stream, String text) {
        StringBuilder held = texts.computeIfAbsent(stream, first -> new StringBuilder());
        if (held.length() < MAX_CHARS && held.append(text).length() >= MAX_CHARS) {
            held.append("\n[Rune cut the output here]\n");
        }
    }

    void forEach(BiConsumer<StandardStream, String> target) {
        texts.forEach((stream, text) -> target.accept(stream, text.toString()));
    }

    @Override
    public boolean has(StandardStream stream) {
        return texts.containsKey(stream);
    }

    @Override
    public void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) throws IOException {
        for (Map.Entry<StandardStream, StringBuilder> text : texts.entrySet()) {
            if (streams.contains(text.getKey())) {
                target.accept(text.getValue().toString());
            }
        }
    }
}
