package dev.rune.report;

import java.util.List;

/** How far a build has come, in modules. */
public final class Progress {
    public static final Progress NONE = new Progress(new Part(0, 0, List.of()), new Part(0, 0, List.of()), 0);

    public final Part building;
    public final Part testing;
    /** The forecast of the time left, or 0 if there is none. */
    public final long millisLeft;

    public Progress(Part building, Part testing, long millisLeft) {
        this.building = building;
        this.testing = testing;
        this.millisLeft = millisLeft;
    }

    /** The progress of either the building or the testing. */
    public static final class Part {
        public final int done;
        public final int total;
        public final List<Running> running;

        public Part(int done, int total, List<Running> running) {
            this.done = done;
            this.total = total;
            this.running = running;
        }
    }

    /** What a module is doing, and for how long it has. */
    public static final class Running {
        public final String module;
        public final String what;
        public final long millis;

        public Running(String module, String what, long millis) {
            this.module = module;
            this.what = what;
            this.millis = millis;
        }
    }
}
