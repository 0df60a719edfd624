package dev.rune.report.ci;

import dev.rune.report.console.Terminal;
import java.util.EnumMap;
import java.util.Map;

/**
 * Keeps text from being a command to GitHub's runner, which obeys {@code ::} at the start of a line and {@code ##[} anywhere.
 * A backslash goes before the last character of each.
 */
final class WorkflowGuard implements Terminal {
    private final Terminal real;
    private final Map<Kind, Line> streams = new EnumMap<>(Map.of(Kind.OUT, new Line(), Kind.ERR, new Line()));

    WorkflowGuard(Terminal real) {
        this.real = real;
    }

    @Override
    public synchronized void write(Kind kind, String text) {
        real.write(kind, streams.getOrDefault(kind, new Line()).guarded(text));
    }

    /** What a stream has had so far, since a test's output comes in pieces. */
    private static final class Line {
        private int hashes;
        private boolean afterLeadingColon;

        String guarded(String piece) {
            StringBuilder text = new StringBuilder();
            // One of Maven's own lines may have ended the last piece's.
            boolean isBlank = true;
            for (int next : piece.codePoints().toArray()) {
                if ((next == '[' && hashes >= 2) || (next == ':' && afterLeadingColon)) {
                    text.append('\\');
                }
                text.appendCodePoint(next);
                boolean isSpace = Character.isWhitespace(next) || Character.isSpaceChar(next) || next == '\u0085';
                // The runner's comparisons pass over characters that have no width.
                if (isSpace
                        || !(Character.isIdentifierIgnorable(next)
                                || Character.getType(next) == Character.NON_SPACING_MARK)) {
                    hashes = next == '#' ? Math.min(2, hashes + 1) : 0;
                    afterLeadingColon = isBlank && next == ':';
                    isBlank = next == '\n' || next == '\r' || (isBlank && isSpace);
                }
            }
            return text.toString();
        }
    }
}
