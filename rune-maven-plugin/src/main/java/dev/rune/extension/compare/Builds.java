package dev.rune.extension.compare;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.process.Leftovers;
import dev.rune.jvm.process.ProcessMarks;
import dev.rune.maven.ExtensionsFile;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.progress.Durations;
import dev.rune.report.console.Terminal;
import dev.rune.session.TempFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;

/** Builds the copy, each time from scratch and in a new Maven, and shows how far that is. */
final class Builds implements Closeable {
    private static final long PROGRESS_SECONDS = 15;
    private static final Pattern MODULE_STARTED = Pattern.compile("\\[INFO] Building .* (\\[\\d+/\\d+])");
    private static final Pattern GOAL_STARTED = Pattern.compile("\\[INFO] --- (.+) ---");

    private final ProjectCopy copy;
    private final MavenCommand command;
    private final Map<String, String> environment;
    private final Path top;
    private final Path extensions;
    private final Path logs;
    private final Terminal terminal;
    private final ProcessMarks marks;
    private int count;

    Builds(MavenSession session, TempFolder temp, Path logs, Terminal terminal) throws IOException {
        this.logs = logs;
        this.terminal = terminal;
        copy = new ProjectCopy(session, temp.path);
        command = new MavenCommand(session, copy, temp.path.resolve("home"));
        top = copy.of(Path.of(session.getRequest().getPom().getAbsolutePath()))
                .resolve("..")
                .normalize();
        extensions = copy.of(ExtensionsFile.of(session).resolve("../..")).resolve(".mvn/extensions.xml");
        marks = new ProcessMarks(temp.path);
        environment = MavenRuntime.environment(session);
        environment.keySet().removeAll(MavenCommand.DROPPED_VARIABLES);
        environment.put(marks.variable, "compare");
        marks.guard(terminal::warn);
        temp.beforeRemoval(this::endProcesses);
    }

    Build stock() throws IOException, InterruptedException {
        // The option turns off a Rune that a POM declares.
        return run("stock Maven", false, Map.of(Options.SKIP.name, "true"));
    }

    Build rune(String name, Map<String, String> options) throws IOException, InterruptedException {
        return run(name, true, options);
    }

    @Override
    public void close() throws IOException {
        endProcesses();
        marks.close();
        copy.remove();
    }

    private Build run(String name, boolean withRune, Map<String, String> options)
            throws IOException, InterruptedException {
        copy.reset();
        copy.detach(extensions);
        // Both sides have the file, since it decides Maven's root folder, and whether git sees a change.
        ExtensionsFile.addRune(extensions, MavenRuntime.runeVersion());
        if (!withRune) {
            ExtensionsFile.removeRune(extensions);
        }
        Path log = logs.resolve(++count + (withRune ? "-rune.log" : "-stock.log"));
        terminal.info("Build " + count + ": " + name);
        ProcessBuilder builder = new ProcessBuilder(command.with(options))
                .directory(top.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        long started = Activities.now();
        Process maven = builder.start();
        maven.getOutputStream().close();
        while (!maven.waitFor(PROGRESS_SECONDS, TimeUnit.SECONDS)) {
            terminal.info("    " + Durations.text(Activities.now() - started) + "  " + place(log));
        }
        long millis = Activities.now() - started;
        // A server that a test has left would meet the next build's tests.
        endProcesses();
        List<Path> made = copy.newFiles();
        Build build = new Build(
                maven.exitValue() == 0,
                millis,
                log,
                new TestOutcomes(top, made),
                ArtifactEntries.of(top, copy.buildFolders(), made));
        terminal.info("    " + Durations.text(millis) + "  " + build.outcome());
        return build;
    }

    private void endProcesses() {
        Leftovers.end(
                () -> marks.find("compare").stream()
                        .filter(process -> !Leftovers.isContainerReaper(process))
                        .collect(toList()),
                true);
    }

    /** Returns the number of the module and the goal that a build has got to. */
    private static String place(Path log) throws IOException {
        return (latest(log, MODULE_STARTED) + " " + latest(log, GOAL_STARTED)).strip();
    }

    private static String latest(Path log, Pattern line) throws IOException {
        List<String> found = Build.find(log, line);
        return found.isEmpty() ? "" : found.get(found.size() - 1);
    }
}
