package dev.rune.console;

import dev.rune.model.StandardStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes through Maven's log, so that its levels, colours and log file apply. */
public final class MavenTerminal implements Terminal {
    private final Logger log = LoggerFactory.getLogger("dev.rune");
    private final PrintStream out;
    private final PrintStream err;
    private final boolean avoidsStandardOutput;

    /** Standard output is avoided where it carries the event stream. */
    public MavenTerminal(PrintStream out, PrintStream err, boolean avoidsStandardOutput) {
        this.out = avoidsStandardOutput ? err : out;
        this.err = err;
        this.avoidsStandardOutput = avoidsStandardOutput;
    }

    @Override
    public void info(String line) {
        if (log.isInfoEnabled()) {
            write(line, log::info);
        }
    }

    @Override
    public void warn(String line) {
        if (log.isWarnEnabled()) {
            write(line, log::warn);
        }
    }

    @Override
    public void error(String line) {
        write(line, log::error);
    }

    @Override
    public void success(String line) {
        write(line, log.isInfoEnabled() ? log::info : out::println);
    }

    @Override
    public void passThrough(StandardStream stream, String text) {
        PrintStream target = stream == StandardStream.OUT ? out : err;
        target.print(text);
        target.flush();
    }

    private void write(String line, Consumer<String> usually) {
        if (avoidsStandardOutput) {
            err.println(line);
        } else {
            usually.accept(line);
        }
    }
}
