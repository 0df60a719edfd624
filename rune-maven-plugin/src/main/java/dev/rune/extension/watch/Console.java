package dev.rune.extension.watch;

import dev.rune.maven.MavenLog;
import dev.rune.maven.MavenRuntime;
import dev.rune.report.console.ConsoleStyle;
import dev.rune.report.console.Screen;
import dev.rune.report.console.SystemScreen;
import dev.rune.report.watch.Keys;
import dev.rune.report.watch.PlainView;
import dev.rune.report.watch.ScreenView;
import dev.rune.report.watch.Tty;
import dev.rune.report.watch.View;
import dev.rune.report.watch.WatchEvents;
import dev.rune.session.RunReports;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.slf4j.LoggerFactory;

/** Where a watch's lines and events go. While it is open, Maven's own log is kept off the console. */
final class Console implements Closeable {
    final View view;
    final WatchEvents events;
    final MavenLog log = new MavenLog();
    private final PrintStream out;
    private final boolean continues;

    /** {@code continues} is true if an earlier Maven has run this watch's first rounds. */
    Console(MavenSession session, boolean eventsOnOutput, boolean continues, Path tempFolder, Keys.Commands commands) {
        this.continues = continues;
        out = MavenRuntime.standardOutput(session);
        events = new WatchEvents(tempFolder);
        Optional<Screen> screen = eventsOnOutput ? Optional.empty() : RunReports.screen(session);
        Optional<Tty> tty = screen.flatMap(Tty::open);
        Set<ConsoleStyle.Trait> traits = EnumSet.noneOf(ConsoleStyle.Trait.class);
        screen.filter(Screen::hasColour).ifPresent(any -> traits.add(ConsoleStyle.Trait.COLOUR));
        if (SystemScreen.isUnicode()) {
            traits.add(ConsoleStyle.Trait.UNICODE);
        }
        ConsoleStyle style = new ConsoleStyle(traits, screen);
        if (tty.isPresent()) {
            ScreenView drawn =
                    new ScreenView(tty.get(), style, new PrintStream(log, true, Charset.defaultCharset()), log::lines);
            drawn.start(commands);
            view = drawn;
        } else {
            PrintStream lines = eventsOnOutput ? MavenRuntime.standardError(session) : out;
            view = new PlainView(lines, tempFolder.resolve("unwritten-lines"), style, log::lines);
        }
        if (!LoggerFactory.getLogger("dev.rune").isDebugEnabled()) {
            log.capture();
        }
    }

    /** Opens the event stream, unless it is open. Takes {@code rune.json}, and the folder that a relative path starts at. */
    void openEvents(Optional<Path> json, Path root) throws IOException {
        if (events.isOpen()) {
            return;
        }
        if (json.equals(Optional.of(Path.of("-")))) {
            events.toStream(out);
        } else if (json.isPresent()) {
            events.toFile(root.resolve(json.get()), continues);
        } else if (view instanceof PlainView) {
            events.among(view.terminal());
        } else {
            events.nowhere();
        }
    }

    @Override
    public void close() throws IOException {
        try (log;
                view) {
            events.close();
        }
    }
}
