package dev.rune.trace;

import java.util.ArrayList;
import java.util.List;

/** The stack under a hooked method, innermost first. */
final class Callers {
    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

    /** Surefire and Rune copy every property, and start processes of their own. */
    private static final String[] RUNNERS = {
        "org.apache.maven.surefire.",
        "org.apache.maven.plugin.surefire.",
        "dev.rune.agent.",
        "dev.rune.option.",
        "dev.rune.provider.",
        "dev.rune.wire."
    };

    private final List<StackTraceElement> frames = new ArrayList<>();

    Callers() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().startsWith("dev.rune.trace.")) {
                frames.add(frame);
            }
        }
    }

    static boolean isIn(StackTraceElement frame, String... prefixes) {
        for (String prefix : prefixes) {
            if (frame.getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    static boolean isRunner(StackTraceElement frame) {
        return isIn(frame, RUNNERS);
    }

    /** The outermost frame, if all are to be passed over. */
    StackTraceElement firstOutside(String... prefixes) {
        for (StackTraceElement frame : frames) {
            if (!isIn(frame, prefixes)) {
                return frame;
            }
        }
        return frames.get(frames.size() - 1);
    }

    StackTraceElement firstOutsideJdk(String... alsoPassedOver) {
        for (StackTraceElement frame : frames) {
            if (!isIn(frame, JDK) && !isIn(frame, alsoPassedOver)) {
                return frame;
            }
        }
        return frames.get(frames.size() - 1);
    }

    boolean includes(String classPrefix, String method) {
        for (StackTraceElement frame : frames) {
            if (isIn(frame, classPrefix) && frame.getMethodName().equals(method)) {
                return true;
            }
        }
        return false;
    }
}
