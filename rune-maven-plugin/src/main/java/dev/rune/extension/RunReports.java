package dev.rune.extension;

import dev.rune.console.ConsoleReporter;
import dev.rune.console.MavenTerminal;
import dev.rune.console.ProgressReporter;
import dev.rune.console.SystemScreen;
import dev.rune.console.Terminal;
import dev.rune.dispatch.Dispatcher;
import dev.rune.dispatch.Execution;
import dev.rune.dispatch.Reporter;
import dev.rune.html.HtmlReporter;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.report.EventFile;
import dev.rune.report.JsonReporter;
import dev.rune.report.MergedXmlReporter;
import dev.rune.report.SuiteXml;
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
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Sets up the reporters that a build's options ask for. */
final class RunReports implements Closeable {
    private static final Optional<Path> STANDARD_OUTPUT = Optional.of(Path.of("-"));

    private final Map<Execution, SuiteXml> xmlStyles = new ConcurrentHashMap<>();
    private final Dispatcher dispatcher;
    private final ProgressReporter progress;
    private @Nullable EventFile eventFile;

    RunReports(MavenSession session, Path tempFolder) throws IOException {
        MavenOptions options = new MavenOptions(session);
        PrintStream out = MavenRuntime.standardOutput(session);
        List<Reporter> reporters = new ArrayList<>();
        options.path(Options.JUNIT).ifPresent(file -> reporters.add(new MergedXmlReporter(file, xmlStyles::get)));
        boolean eventsOnOutput = options.ofBuild().get(Options.JSON).equals(STANDARD_OUTPUT);
        Optional<Path> json = options.path(Options.JSON);
        if (eventsOnOutput) {
            reporters.add(new JsonReporter(
                    line -> {
                        out.write(line);
                        out.flush();
                    },
                    MavenRuntime.runeVersion()));
        } else if (json.isPresent()) {
            eventFile = new EventFile(json.get(), tempFolder.resolve("events"));
            reporters.add(new JsonReporter(eventFile, MavenRuntime.runeVersion()));
        }
        htmlFile(session, options)
                .ifPresent(file ->
                        reporters.add(new HtmlReporter(file, options.top().getArtifactId())));
        Terminal terminal = new MavenTerminal(out, MavenRuntime.standardError(session), eventsOnOutput);
        progress = new ProgressReporter(
                terminal,
                eventsOnOutput || !MavenRuntime.mayDrawOnTerminal(session)
                        ? Optional.empty()
                        : SystemScreen.open(options::environment, MavenRuntime.hasColour(), MavenRuntime.terminal()),
                Activities::now);
        reporters.add(progress);
        reporters.add(new ConsoleReporter(terminal));
        dispatcher = new Dispatcher(reporters);
    }

    Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Filled as executions start, and read for the merged report. */
    Map<Execution, SuiteXml> xmlStyles() {
        return xmlStyles;
    }

    @Override
    public void close() throws IOException {
        progress.close();
        if (eventFile != null) {
            eventFile.close();
        }
    }

    /** By default in the build folder, whatever the project calls it. */
    private static Optional<Path> htmlFile(MavenSession session, MavenOptions options) {
        Optional<Path> inBuildFolder = session.getAllProjects().stream()
                .filter(MavenProject::isExecutionRoot)
                .findFirst()
                .map(root -> Path.of(root.getBuild().getDirectory(), "rune", "report.html"));
        return options.ofBuild().isChanged(Options.HTML) || inBuildFolder.isEmpty()
                ? options.path(Options.HTML)
                : inBuildFolder;
    }
}
