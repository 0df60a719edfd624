package dev.rune.maven;

import java.io.PrintStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for System.err during a build. Surefire copies a test JVM's own error stream there, and if that blocked,
 * the JVM would too. So those lines go to a queue, and all others go straight through.
 */
public final class ForkErrors extends PrintStream {
    private final PrintStream original;
    private final Consumer<String> queue;

    private ForkErrors(PrintStream original, Consumer<String> queue) {
        super(original, true);
        this.original = original;
        this.queue = queue;
    }

    public static ForkErrors install(Consumer<String> queue) {
        ForkErrors errors = new ForkErrors(System.err, queue);
        System.setErr(errors);
        return errors;
    }

    @Override
    public void println(@Nullable String line) {
        if (Thread.currentThread().getName().matches("fork-\\d+-err-thread")) {
            queue.accept(line + System.lineSeparator());
        } else {
            original.println(line);
        }
    }

    /** Prints through the original stream, which knows the console's encoding. */
    @Override
    public void print(@Nullable String text) {
        original.print(text);
    }

    /** Puts the original back, unless someone else has replaced this stream in turn. */
    public void uninstall() {
        if (equals(System.err)) {
            System.setErr(original);
        }
    }
}
