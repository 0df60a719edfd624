package dev.rune.maven;

import dev.rune.report.console.Terminal;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.inject.Singleton;
import org.apache.maven.execution.MavenSession;
import org.codehaus.plexus.personality.plexus.lifecycle.phase.Disposable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Prints the end of a red build after Maven's own, which would otherwise fill the screen. Maven has no event that late,
 * but it disposes of its components last of all.
 */
@Singleton
public final class LastWords implements Disposable {
    /** Maven 3 and Maven 4 end a failed build through these loggers. */
    private static final List<String> TRAILER_LOGGERS =
            List.of("org.apache.maven.cli.MavenCli", "org.apache.maven.cling.invoker.mvn.MavenInvoker");

    private static final int LEVEL_OFF = 50;

    private final Queue<Runnable> held = new ConcurrentLinkedQueue<>();

    public void hold(Terminal terminal, List<String> lines) {
        held.add(() -> lines.forEach(terminal::error));
    }

    /**
     * Under -q, leaves out Maven's own account of the failures so far, all of which the caller has told. A logger of
     * another make has no such level, and goes on printing.
     */
    public void replaceTrailer(MavenSession session, Terminal terminal) {
        if (!MavenRuntime.isQuiet() || session.getRequest().isShowErrors() || MavenRuntime.isLongLived(session)) {
            return;
        }
        List<Throwable> told = List.copyOf(session.getResult().getExceptions());
        for (String name : TRAILER_LOGGERS) {
            Logger logger = LoggerFactory.getLogger(name);
            Internals.field(logger, "currentLogLevel").ifPresent(level -> {
                try {
                    level.setInt(logger, LEVEL_OFF);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            });
        }
        // Another extension may fail after the builder has ended.
        held.add(() -> session.getResult().getExceptions().stream()
                .filter(failure -> !told.contains(failure))
                .forEach(failure -> terminal.error(String.valueOf(failure.getMessage()))));
    }

    /** A daemon keeps its components, so there the lines come before Maven's. */
    public void sessionEnded(MavenSession session) {
        if (MavenRuntime.isLongLived(session)) {
            dispose();
        }
    }

    @Override
    public void dispose() {
        for (Runnable next = held.poll(); next != null; next = held.poll()) {
            next.run();
        }
    }
}
