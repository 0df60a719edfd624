package dev.rune.dispatch;

import java.util.List;

/** How far a build has come, in modules. */
public final class Progress {
    public static final Progress NONE = new Progress(new Part(0, 0, List.of()), new Part(0, 0, List.of()), 0);

    private final Part building;
    private final Part testing;
    private final long millisLeft;

    public Progress(Part building, Part testing, long millisLeft) {
        this.building = building;
        this.testing = testing;
        this.millisLeft = millisLeft;
    }

    public Part building() {
        return building;
    }

    public Part testing() {
        return testing;
    }

    /** 0 if there is no telling. */
    public long millisLeft() {
        return millisLeft;
    }

    /** The building or the testing. */
    public static final class Part {
        private final int done;
        private final int total;
        private final List<Running> running;

        public Part(int done, int total, List<Running> running) {
            this.done = done;
            this.total = total;
            this.running = running;
        }

        public int done() {
            return done;
        }

        public int total() {
            return total;
        }

        public List<Running> running() {
            return running;
        }
    }

    /** What a module is doing, and for how long it has. */
    public static final class Running {
        private final String module;
        private final String what;
        private final long millis;

        public Running(String module, String what, long millis) {
            this.module = module;
            this.what = what;
            this.millis = millis;
        }

        public String module() {
            return module;
        }

        public String what() {
            return what;
        }

        public long millis() {
            return millis;
        }
    }
}
