package dev.rune.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The stack under a hooked method, innermost first. */
final class Callers {
    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

    /** The runners' accesses are no inputs, since Surefire and Rune copy every property and start their own processes. */
    private static final String[] RUNNERS = {
        "org.apache.maven.surefire.",
        "org.apache.maven.plugin.surefire.",
        "dev.rune.agent.",
        "dev.rune.option.",
        "dev.rune.provider.",
        "dev.rune.wire."
    };

    /** Bystanders are runners and loggers, which read the clock and probe files for their output and not for a verdict. */
    private static final String[] BYSTANDERS = {
        "dev.rune.model.",
        "dev.rune.progress.",
        "dev.rune.retry.",
        "dev.rune.cache.",
        "junit.",
        "org.junit.",
        "org.testng.",
        "org.spockframework.",
        "org.jacoco.agent.",
        "java.util.logging.",
        "jdk.internal.logger.",
        "ch.qos.logback.",
        "org.slf4j.",
        "org.apache.commons.logging.",
        "org.apache.juli.",
        "org.apache.log4j.",
        "org.apache.logging.",
        "org.eclipse.jetty.logging.",
        "org.eclipse.jetty.util.log.",
        "org.jboss.logging.",
        "org.jboss.logmanager.",
        "org.tinylog.",
        "com.google.common.flogger."
    };

    /** Assertions are no bystanders: a method reference has no frame, so an assertion seems to make the test's call. */
    private static final String[] ASSERTIONS = {"org.junit.jupiter.api.Assert", "org.junit.Assert", "org.testng.Assert"
    };

    /** Classes in a bystander's package that are the project's own, as in the tests of a logger. */
    private static final Set<String> PROJECTS_OWN = ConcurrentHashMap.newKeySet();

    private final List<StackTraceElement> frames = new ArrayList<>();

    Callers() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().startsWith("dev.rune.trace.")) {
                frames.add(frame);
            }
        }
    }

    static boolean isIn(StackTraceElement frame, String... prefixes) {
        return isIn(frame.getClassName(), prefixes);
    }

    private static boolean isIn(String className, String... prefixes) {
        for (String prefix : prefixes) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    static boolean isRunner(StackTraceElement frame) {
        return isIn(frame, RUNNERS);
    }

    static boolean isOfJdk(StackTraceElement frame) {
        return isIn(frame, JDK);
    }

    static boolean isBystander(String className) {
        return isIn(className, RUNNERS) || (isIn(className, BYSTANDERS) && !PROJECTS_OWN.contains(className));
    }

    static void takeAsProjectsOwn(String className) {
        if (isIn(className, BYSTANDERS)) {
            PROJECTS_OWN.add(className);
        }
    }

    /** True if the JDK is working for a runner or a logger. */
    boolean isForBystander() {
        for (StackTraceElement frame : frames) {
            if (!isIn(frame, ASSERTIONS) && isBystander(frame.getClassName())) {
                return true;
            }
            if (!isIn(frame, JDK) && !isIn(frame, ASSERTIONS)) {
                return false;
            }
        }
        return false;
    }

    /** True while the JDK makes a folder with its parents. */
    boolean isEnsuringFolders() {
        return includes("java.io.File", "mkdirs") || includes("java.nio.file.Files", "createDirectories");
    }

    StackTraceElement hooked() {
        return frames.get(0);
    }

    /** Returns the innermost frame that has none of the prefixes, or else the outermost frame. */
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

    boolean includesAny(String... classPrefixes) {
        for (StackTraceElement frame : frames) {
            if (isIn(frame, classPrefixes)) {
                return true;
            }
        }
        return false;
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
