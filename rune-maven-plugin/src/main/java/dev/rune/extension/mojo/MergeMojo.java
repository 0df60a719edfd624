package dev.rune.extension.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.rune.addons.coverage.CoverageReport;
import dev.rune.addons.coverage.CoverageRules;
import dev.rune.addons.coverage.JacocoCheck;
import dev.rune.addons.coverage.Measurement;
import dev.rune.maven.LastWords;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.option.OptionException;
import dev.rune.option.Options;
import dev.rune.report.Dispatcher;
import dev.rune.report.Reporter;
import dev.rune.report.ci.CiServer;
import dev.rune.report.console.ConsoleReporter;
import dev.rune.report.console.MavenTerminal;
import dev.rune.report.console.Terminal;
import dev.rune.report.console.Words;
import dev.rune.report.files.JsonReporter;
import dev.rune.report.files.MergedXmlReporter;
import dev.rune.report.files.ReportFiles;
import dev.rune.report.html.HtmlReporter;
import dev.rune.report.merge.Merge;
import dev.rune.report.merge.Shards;
import dev.rune.session.RunReports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Joins the shards' rune.json files under rune.from into one summary, one set of reports and the next run's timings. */
@Mojo(name = "merge", aggregator = true, requiresProject = false, threadSafe = true)
public final class MergeMojo extends AbstractMojo {
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private @Nullable MavenSession session;

    private final BuildPluginManager plugins;
    private final LastWords lastWords;

    @Inject
    public MergeMojo(BuildPluginManager plugins, LastWords lastWords) {
        this.lastWords = lastWords;
        this.plugins = plugins;
    }

    @Override
    public void execute() throws MojoFailureException {
        MavenSession build = requireNonNull(session);
        MavenOptions options = new MavenOptions(build);
        try {
            options.ofBuild().check();
            Shards shards = Shards.under(options.path(Options.FROM)
                    .orElseThrow(() -> new IOException(
                            "rune:merge needs -Drune.from, the folder of the shards' rune.json files.")));
            Optional<Path> json =
                    options.eventsOnOutput() ? Optional.empty() : options.reportPath(Options.JSON, "timings.json");
            Optional<Path> junit = options.reportPath(Options.JUNIT, "junit.xml");
            Optional<Path> html = options.reportPath(Options.HTML, "report.html");
            for (Optional<Path> output : List.of(json, junit, html)) {
                shards.checkIsNoShard(output.orElse(null));
            }
            PrintStream out = MavenRuntime.standardOutput(build);
            List<Reporter> reporters = new ArrayList<>();
            junit.ifPresent(file -> reporters.add(new MergedXmlReporter(file, any -> Merge.XML)));
            String title = build.getRequest().isProjectPresent() ? options.top().getArtifactId() : "Shards";
            html.ifPresent(file -> reporters.add(new HtmlReporter(file, title)));
            ByteArrayOutputStream events = new ByteArrayOutputStream();
            reporters.add(new JsonReporter(
                    json.isPresent() ? events::write : out::write, MavenRuntime.runeVersion(), Merge.MARK));
            CiServer server = new CiServer(MavenRuntime.environment(build));
            Terminal unguarded = new MavenTerminal(out, MavenRuntime.standardError(build), json.isEmpty());
            reporters.addAll(server.reporters(title, options.root(), options.ownFolder(), unguarded));
            Terminal console = server.guarded(unguarded);
            reporters.add(new ConsoleReporter(
                    console, RunReports.style(Optional.empty(), false), lines -> lastWords.hold(console, lines)));

            List<String> problems = new Merge(shards, options.valueFiles())
                    .replay(new Dispatcher(reporters), dispatcher -> reportCoverage(build, shards, dispatcher));
            if (json.isPresent()) {
                ReportFiles.write(json.get(), file -> file.write(events.toString(UTF_8)));
            }
            getLog().info("Wrote "
                    + Stream.of(junit, html, json)
                            .flatMap(Optional::stream)
                            .map(Path::toString)
                            .collect(joining(", ")));
            if (!problems.isEmpty()) {
                throw new IOException(String.join("\n", problems));
            }
        } catch (IOException | OptionException e) {
            throw new MojoFailureException(
                    String.valueOf(e.getMessage()).lines().map(Words::printable).collect(joining("\n")), e);
        } finally {
            lastWords.sessionEnded(build);
        }
    }

    private List<String> reportCoverage(MavenSession build, Shards shards, Dispatcher dispatcher) throws IOException {
        List<String> complaints = new ArrayList<>();
        List<JsonObject> parts = shards.attachments(Measurement.FIELD);
        if (parts.size() == shards.count()) {
            complaints.addAll(new CoverageReport(build, new MavenOptions(build), Measurement.ofShards(parts), false)
                    .publish(dispatcher));
        } else {
            // The empty project leaves out a POM's threshold, which applies only to builds that measure.
            CoverageRules.thresholdIn(new MavenOptions(build).of(new MavenProject()))
                    .ifPresent(name -> complaints.add(
                            name + " is given, but not every shard has coverage. Each needs rune:coverage."));
        }
        complaints.addAll(JacocoCheck.judge(build, plugins, shards.attachments(JacocoCheck.FIELD), shards.count()));
        return complaints;
    }
}
