package dev.rune.model.output;

import java.io.IOException;
import java.util.Set;

/** What a test printed. It may be too large for memory, so it is only ever streamed. */
public interface CapturedOutput {
    CapturedOutput NONE = new CapturedOutput() {
        @Override
        public boolean has(StandardStream stream) {
            return false;
        }

        @Override
        public void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) {}
    };

    boolean has(StandardStream stream);

    /** Copies the given streams, interleaved as they were written. Beyond about maxBytes, a mark replaces the middle. */
    void copyTo(Sink target, Set<StandardStream> streams, long maxBytes) throws IOException;

    /** Takes text in pieces, none of which ends inside a character. */
    interface Sink {
        void accept(String text) throws IOException;
    }
}
