package dev.rune.report.console;

import java.util.List;

/**
 * Some lines at the foot of a terminal. The terminal itself keeps all other output scrolling above them, so nothing
 * has to intercept what plugins and their child processes print.
 */
final class StatusArea {
    private static final String SAVE = "\0337";
    private static final String RESTORE = "\0338";
    /** This code moves the cursor down a line in the same column, and scrolls if need be. */
    private static final String DOWN = "\033D";

    private static final String CSI = "\033[";
    private static final String CLEAR = SAVE + CSI + "r" + RESTORE + CSI + "J";

    private final Screen screen;
    private String shown = "";
    private Runnable dismissGuard = () -> {};

    StatusArea(Screen screen) {
        this.screen = screen;
    }

    /** Draws the lines. Each frame reserves its rows anew, which mends what a resize or a suspension has upset. */
    void show(List<String> lines) {
        StringBuilder frame = new StringBuilder(CLEAR);
        if (!lines.isEmpty()) {
            int top = screen.rows() - lines.size();
            frame.append(DOWN.repeat(lines.size())).append(CSI + lines.size() + "A");
            // Wrapping is turned off, as a wide character takes more columns than it counts for.
            frame.append(SAVE + CSI + "1;" + top + "r" + CSI + "?7l");
            for (int line = 0; line < lines.size(); line++) {
                frame.append(CSI + (top + 1 + line) + ";1H").append(lines.get(line));
            }
            frame.append(CSI + "?7h" + RESTORE);
        }
        if (shown.isEmpty()) {
            dismissGuard = screen.writeIfKilled(CLEAR);
        }
        if (!shown.contentEquals(frame)) {
            shown = frame.toString();
            screen.write(shown);
        }
    }

    void clear() {
        if (!shown.isEmpty()) {
            show(List.of());
            dismissGuard.run();
        }
    }
}
