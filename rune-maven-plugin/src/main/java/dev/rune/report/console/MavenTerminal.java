package dev.rune.report.console;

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
    public void write(Kind kind, String text) {
        boolean logged = kind == Kind.ERROR || (kind == Kind.WARN ? log.isWarnEnabled() : log.isInfoEnabled());
        if (kind == Kind.OUT || kind == Kind.ERR) {
            (kind == Kind.OUT ? out : err).append(text).flush();
        } else if (logged && !avoidsStandardOutput) {
            Consumer<String> level = kind == Kind.ERROR ? log::error : kind == Kind.WARN ? log::warn : log::info;
            level.accept(text);
        } else if (logged || kind == Kind.SUCCESS) {
            out.println(text);
        }
    }
}
