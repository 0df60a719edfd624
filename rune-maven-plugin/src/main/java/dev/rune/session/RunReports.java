package dev.rune.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.maven.ForkErrors;
import dev.rune.maven.LastWords;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.affected.Git;
import dev.rune.option.Options;
import dev.rune.option.Shard;
import dev.rune.plan.NameFilter;
import dev.rune.plan.shard.RunTimings;
import dev.rune.plan.shard.ShardPlan;
import dev.rune.progress.Activities;
import dev.rune.report.Dispatcher;
import dev.rune.report.Execution;
import dev.rune.report.Reporter;
import dev.rune.report.WriteQueue;
import dev.rune.report.ci.CiServer;
import dev.rune.report.console.ConsoleReporter;
import dev.rune.report.console.ConsoleStyle;
import dev.rune.report.console.MavenTerminal;
import dev.rune.report.console.ProgressReporter;
import dev.rune.report.console.QueuedTerminal;
import dev.rune.report.console.Screen;
import dev.rune.report.console.SystemScreen;
import dev.rune.report.console.Terminal;
import dev.rune.report.files.EventExtras;
import dev.rune.report.files.EventFile;
import dev.rune.report.files.Folders;
import dev.rune.report.files.JsonReporter;
import dev.rune.report.files.MergedXmlReporter;
import dev.rune.report.files.ShardExtras;
import dev.rune.report.files.SuiteXml;
import dev.rune.report.html.HtmlReporter;
import dev.rune.spec.BuildSpec;
import dev.rune.spec.Request;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.jspecify.annotations.Nullable;

/** Sets up the reporters that a build's options ask for. */
public final class RunReports implements Closeable {

    final Map<Execution, SuiteXml> xmlStyles = new ConcurrentHashMap<>();
    public final Dispatcher dispatcher;
    final Watcher watcher;
    private @Nullable ProgressReporter progress;
    public final EventExtras extras;
    /** The console without its queue, for what is printed after the round. */
    public final Terminal console;

    private final QueuedTerminal terminal;
    private final ForkErrors forkErrors;
    private @Nullable WriteQueue events;
    private @Nullable EventFile eventFile;

    public RunReports(
            MavenSession session,
            MavenOptions options,
            BuildSpec build,
            RunTimings timings,
            Path tempFolder,
            LastWords lastWords,
            Watcher watcher)
            throws IOException {
        this.watcher = watcher;
        boolean isWatched = build.request.pass != Request.Pass.ONLY;
        PrintStream out = MavenRuntime.standardOutput(session);
        List<Reporter> reporters = new ArrayList<>();

        // A listing leaves the last run's reports as they are, and a quick pass does not wait to write its own.
        boolean runs = !build.request.isListing() && build.request.pass != Request.Pass.QUICK;
        if (runs) {
            Folders.remove(options.valueFiles().folder);
        }
        options.path(Options.JUNIT)
                .filter(file -> runs)
                .ifPresent(file -> reporters.add(new MergedXmlReporter(file, xmlStyles::get)));
        boolean eventsOnOutput = runs && options.eventsOnOutput();
        Optional<Shard> shard = build.options.get(Options.SHARD);
        extras = shard.isPresent()
                ? new ShardExtras(shard.get(), origin(session, options, build, timings), xmlStyles::get)
                : new EventExtras() {};
        Optional<Path> json = options.path(Options.JSON).filter(file -> runs && !isWatched);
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
        CiServer server = new CiServer(MavenRuntime.environment(session));
        Terminal unguarded = new MavenTerminal(out, MavenRuntime.standardError(session), eventsOnOutput);
        if (runs) {
            String title = options.top().getArtifactId()
                    + shard.map(part -> ", shard " + part).orElse("");
            reporters.addAll(server.reporters(title, options.root(), options.ownFolder(), unguarded));
        }
        console = server.guarded(unguarded);
        terminal = new QueuedTerminal(console, tempFolder.resolve("unwritten-lines"));
        forkErrors = ForkErrors.install(text -> terminal.write(Terminal.Kind.ERR, text));
        if (isWatched) {
            reporters.addAll(watcher.reporters());
        } else {
            addConsole(session, build, runs && !eventsOnOutput, lastWords, reporters);
        }
        dispatcher = new Dispatcher(reporters, this::flush);
    }

    private void addConsole(
            MavenSession session, BuildSpec build, boolean mayDraw, LastWords lastWords, List<Reporter> reporters) {
        Optional<Screen> screen = mayDraw ? screen(session) : Optional.empty();
        progress = new ProgressReporter(terminal, screen, Activities::now);
        reporters.add(progress);
        boolean mayRerunFailed = build.options.get(Options.SHARD).isEmpty() && !build.options.get(Options.FAILED);
        reporters.add(
                new ConsoleReporter(terminal, style(screen, mayRerunFailed), lines -> lastWords.hold(console, lines)));
    }

    /** Returns the terminal, if Maven's output goes to one and Rune may draw on it. */
    public static Optional<Screen> screen(MavenSession session) {
        return MavenRuntime.mayDrawOnTerminal(session)
                ? SystemScreen.open(
                        name -> MavenRuntime.variable(session, name), MavenRuntime.hasColour(), MavenRuntime.terminal())
                : Optional.empty();
    }

    public static ConsoleStyle style(Optional<Screen> screen, boolean mayRerunFailed) {
        Map<ConsoleStyle.Trait, Boolean> traits = Map.of(
                ConsoleStyle.Trait.QUIET, MavenRuntime.isQuiet(),
                ConsoleStyle.Trait.COLOUR, screen.filter(Screen::hasColour).isPresent(),
                ConsoleStyle.Trait.UNICODE, SystemScreen.isUnicode(),
                ConsoleStyle.Trait.MAY_RERUN_FAILED, mayRerunFailed);
        return new ConsoleStyle(traits.keySet().stream().filter(traits::get).collect(toSet()), screen);
    }

    /** What must be the same for all shards of one build. Each name completes "it differs in". */
    private static Map<String, String> origin(
            MavenSession session, MavenOptions maven, BuildSpec build, RunTimings timings) {
        NameFilter filter = NameFilter.of(build.options);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                "modules",
                UUID.nameUUIDFromBytes(build.chosenModules.toString().getBytes(UTF_8))
                        .toString());
        facts.put("commit", new Git(maven.root(), MavenRuntime.environment(session)).tree());
        String plan = ShardPlan.of(build, timings).orElseThrow().fingerprint();
        facts.put("timings", timings.areGuessed ? "" : plan);
        facts.put("test sources", timings.areGuessed ? plan : "");
        facts.put("filter", filter.text);
        facts.put("goals", build.request.modes.toString());
        List<String> surefires = Stream.of("test", "it.test", "groups", "excludedGroups")
                .map(name -> build.userProperties.getProperty(name, ""))
                .collect(toList());
        facts.put("options", filter.isExact + " " + surefires);
        return facts;
    }

    @Override
    public void close() throws IOException {
        forkErrors.uninstall();
        if (progress != null) {
            progress.close();
        }
        terminal.queue.close();
        if (events != null) {
            events.close();
        }
        if (eventFile != null) {
            eventFile.close();
        }
    }

    private void flush() throws IOException {
        terminal.queue.flush();
        if (events != null) {
            events.flush();
        }
    }
}
