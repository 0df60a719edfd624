package dev.rune.extension;

import com.google.gson.JsonObject;
import dev.rune.console.ConsoleReporter;
import dev.rune.console.MavenTerminal;
import dev.rune.console.ProgressReporter;
import dev.rune.console.QueuedTerminal;
import dev.rune.console.SystemScreen;
import dev.rune.dispatch.Dispatcher;
import dev.rune.dispatch.Execution;
import dev.rune.dispatch.Reporter;
import dev.rune.html.HtmlReporter;
import dev.rune.maven.ForkErrors;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.model.StandardStream;
import dev.rune.option.Options;
import dev.rune.output.WriteQueue;
import dev.rune.progress.Activities;
import dev.rune.report.EventExtras;
import dev.rune.report.EventFile;
import dev.rune.report.JsonReporter;
import dev.rune.report.MergedXmlReporter;
import dev.rune.report.ShardExtras;
import dev.rune.report.SuiteXml;
import dev.rune.selection.Scope;
import dev.rune.worker.RunSelection;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;

/** Sets up the reporters that a build's options ask for. */
final class RunReports implements Closeable {

    private final Map<Execution, SuiteXml> xmlStyles = new ConcurrentHashMap<>();
    private final Dispatcher dispatcher;
    private final ProgressReporter progress;
    private final EventExtras extras;
    private final QueuedTerminal terminal;
    private final ForkErrors forkErrors;
    private @Nullable WriteQueue events;
    private @Nullable EventFile eventFile;

    RunReports(MavenSession session, Path tempFolder) throws IOException {
        MavenOptions options = new MavenOptions(session);
        PrintStream out = MavenRuntime.standardOutput(session);
        List<Reporter> reporters = new ArrayList<>();
        RunSelection selection = RunSelection.of(session);
        // A listing leaves the last run's reports as they are.
        boolean runs = !Scope.of(session).isListing();
        options.path(Options.JUNIT)
                .filter(file -> runs)
                .ifPresent(file -> reporters.add(new MergedXmlReporter(file, xmlStyles::get)));
        boolean eventsOnOutput = runs && options.eventsOnOutput();
        extras = selection.shard().isPresent()
                ? new ShardExtras(selection.shard().get(), selection.origin(), xmlStyles::get)
                : new EventExtras() {};
        Optional<Path> json = options.path(Options.JSON).filter(file -> runs);
        if (json.isPresent()) {
            eventFile = eventsOnOutput ? null : new EventFile(json.get(), tempFolder.resolve("events"));
            events = new WriteQueue(
                    tempFolder.resolve("unwritten-events"),
                    eventFile != null
                            ? eventFile::write
                            : line -> {
                                out.write(line);
                                out.flush();
                            });
            reporters.add(new JsonReporter(events::add, MavenRuntime.runeVersion(), extras));
        }
        options.reportPath(Options.HTML, "report.html")
                .filter(file -> runs)
                .ifPresent(file ->
                        reporters.add(new HtmlReporter(file, options.top().getArtifactId())));
        terminal = new QueuedTerminal(
                new MavenTerminal(out, MavenRuntime.standardError(session), eventsOnOutput),
                tempFolder.resolve("unwritten-lines"));
        forkErrors = ForkErrors.install(text -> terminal.passThrough(StandardStream.ERR, text));
        progress = new ProgressReporter(
                terminal,
                eventsOnOutput || !runs || !MavenRuntime.mayDrawOnTerminal(session)
                        ? Optional.empty()
                        : SystemScreen.open(options::environment, MavenRuntime.hasColour(), MavenRuntime.terminal()),
                Activities::now);
        reporters.add(progress);
        reporters.add(new ConsoleReporter(terminal));
        dispatcher = new Dispatcher(reporters, this::flush);
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** A shard's events carry it to the merge. */
    void attach(String field, JsonObject value) {
        extras.attach(field, value);
    }

    /** Filled as executions start, and read for the merged report. */
    Map<Execution, SuiteXml> xmlStyles() {
        return xmlStyles;
    }

    @Override
    public void close() throws IOException {
        forkErrors.uninstall();
        progress.close();
        terminal.close();
        if (events != null) {
            events.close();
        }
        if (eventFile != null) {
            eventFile.close();
        }
    }

    private void flush() throws IOException {
        terminal.flush();
        if (events != null) {
            events.flush();
        }
    }
}
