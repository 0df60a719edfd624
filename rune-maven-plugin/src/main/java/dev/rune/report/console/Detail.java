package dev.rune.report.console;

/** How much of a failure is told. Each number is the most lines that a part may have. */
public enum Detail {
    PAGE(200, 400, 3, 100, 200, 0),
    WHOLE(30, 40, 2, 12, 60, 0),
    QUIET(20, 30, 1, 6, 10, 30),
    LARGE(8, 14, 2, 4, 4, 6),
    MEDIUM(4, 9, 1, 2, 0, 2),
    SMALL(1, 4, 0, 0, 0, 1);

    final int message;
    final int diff;

    /** The equal lines on each side of a change. */
    final int context;

    /** The project's frames between the place and the test. */
    final int frames;

    final int output;

    /** The names of the other failures with this cause. It is 0 where the caller lists them. */
    final int names;

    Detail(int message, int diff, int context, int frames, int output, int names) {
        this.message = message;
        this.diff = diff;
        this.context = context;
        this.frames = frames;
        this.output = output;
        this.names = names;
    }

    /** The page can scroll, while a console's line wraps. */
    int lineChars() {
        return this == PAGE || this == WHOLE ? 1000 : this == QUIET ? 400 : 240;
    }
}
