package dev.rune.progress;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import dev.rune.model.Problem;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The stacks of a JVM's threads at one moment, as text. */
public final class Stacks {
    /** This value stands for a JVM that did not answer. */
    public static final Stacks NONE = new Stacks(emptyList());

    private static final Pattern LOCATION = Pattern.compile("\\(([^():]+:\\d+)\\)");

    public final List<String> threads;

    public Stacks(List<String> threads) {
        this.threads = threads;
    }

    public static Stacks ofThisJvm() {
        List<String> threads = new ArrayList<>();
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            StringBuilder text = new StringBuilder("\"" + thread.getName() + "\" " + thread.getState());
            for (StackTraceElement frame : frames) {
                text.append("\n\tat ").append(plain(frame));
            }
            threads.add(text.toString());
        });
        return new Stacks(threads);
    }

    /** Copies a frame without the module and class loader that are printed in front of its name. */
    public static StackTraceElement plain(StackTraceElement frame) {
        return new StackTraceElement(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }

    public Stacks containing(String text) {
        return new Stacks(
                threads.stream().filter(thread -> thread.contains(text)).collect(toList()));
    }

    public boolean showsMethodOf(TestCase test) {
        return !containing(frameOf(test)).threads.isEmpty();
    }

    /** Describes a test that was stopped, with the stack of the thread that is most likely its own. */
    public Problem problem(TestCase test, String type, String message) {
        String ownClass = "at " + test.codeClass;
        String stack = Stream.of(frameOf(test), ownClass + ".", ownClass + "$", "\"main\" ", "")
                .flatMap(clue -> containing(clue).threads.stream())
                .findFirst()
                .orElse("The JVM gave no stack.");
        Matcher location = LOCATION.matcher(stack);
        int ownFrame = stack.indexOf(ownClass);
        boolean located = ownFrame >= 0 && location.find(ownFrame);
        return new Problem(type, message, message + "\n" + stack, located ? location.group(1) : "");
    }

    private static String frameOf(TestCase test) {
        return "at " + test.codeClass + "." + test.method + "(";
    }
}
