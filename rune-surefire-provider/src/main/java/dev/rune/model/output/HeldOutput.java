package dev.rune.model.output;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** The start of what one attempt printed, kept in the heap. */
public final class HeldOutput implements CapturedOutput {
    private final int maxChars;
    private final Map<StandardStream, StringBuilder> texts = new EnumMap<>(StandardStream.class);

    public HeldOutput(int maxChars) {
        this.maxChars = maxChars;
    }

    public void append(StandardStream stream, String text) {
        StringBuilder held = texts.computeIfAbsent(stream, first -> new StringBuilder());
        if (held.length() < maxChars && held.append(text).length() >= maxChars) {
            held.append("\n[Rune cut the output here]\n");
        }
    }

    /** Returns the number of characters that are held. */
    public long length() {
        return texts.values().stream().mapToLong(StringBuilder::length).sum();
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
