package dev.rune.addons.coverage;

import com.google.gson.JsonObject;
import dev.rune.addons.Attachment;
import dev.rune.addons.JvmAddon;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.files.Folders;
import dev.rune.session.Round;
import dev.rune.spec.ModuleSpec;
import dev.rune.spec.TestSpec;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.jacoco.agent.AgentJar;

/** Measures a round's coverage, reports it, and judges it before anything is published. */
public final class CoverageAddon implements JvmAddon {
    private final Round round;
    private final OptionValues options;
    private final BiConsumer<String, JsonObject> forMerge;
    private final CoverageGate gate;
    private final Path jacoco;
    private final Map<MavenProject, ModuleCoverage> modules = new LinkedHashMap<>();

    /** In a shard, {@code forMerge} takes the measurements and adds them to the last event as named fields. */
    public CoverageAddon(Round round, BiConsumer<String, JsonObject> forMerge) throws IOException {
        this.round = round;
        this.forMerge = forMerge;
        options = round.spec.options;
        gate = new CoverageGate(round);
        jacoco = round.temp.resolve("jacocoagent.jar");
        if (round.spec.request.isMeasuring()) {
            AgentJar.extractTo(jacoco.toFile());
            // An earlier build's reports are removed, or they would pass for this build's if it fails.
            Folders.remove(round.maven.ownFolder().resolve(CoverageReport.FOLDER));
        }
    }

    /** Without events there can be no merge, so a module's {@code jacoco:check} needs all its tests in one shard. */
    @Override
    public boolean needsWholeModule(MavenProject project) {
        return options.isChanged(Options.SHARD)
                && !options.isChanged(Options.JSON)
                && JacocoCheck.isBoundIn(round.session, project);
    }

    @Override
    public boolean takesOver(MavenSession ofModule, MojoExecution goal) throws IOException {
        return gate.takes(ofModule, goal);
    }

    /** The first call for a module removes the data of earlier builds. */
    @Override
    public synchronized Optional<Attachment> attach(TestSpec spec, SurefireSettings settings) throws IOException {
        if (!round.spec.request.isMeasuring() || spec.is(TestSpec.Trait.BENCHMARK)) {
            return Optional.empty();
        }

        MavenProject project = settings.project;
        if (!modules.containsKey(project)) {
            List<MavenProject> reached =
                    new ArrayList<>(round.session.getProjectDependencyGraph().getUpstreamProjects(project, true));
            reached.add(project);
            Path settingsFile = Files.createTempFile(round.temp, "coverage", ".properties");
            modules.put(project, new ModuleCoverage(project, reached, settings.argLine(), jacoco, settingsFile));
        }
        return Optional.ofNullable(modules.get(project));
    }

    @Override
    public void report() throws IOException {
        if (!gate.checks.isEmpty()) {
            forMerge.accept(JacocoCheck.FIELD, gate.checks);
        }
        // Under rune.affected there may be no module to measure.
        if (!round.spec.request.isMeasuring() || round.control.stop() != null || round.spec.chosenModules.isEmpty()) {
            return;
        }
        if (round.hasFailed() && options.get(Options.FAIL_FAST).orElse(true)) {
            round.dispatcher.warning(
                    "There is no coverage report, as the build failed. -Drune.failFast=false reports what ran.");
            return;
        }
        // A goal may have set a threshold since the build began.
        MavenOptions now = new MavenOptions(round.session);
        Measurement measured = collect(now);
        List<String> shortfalls = new CoverageReport(round.session, now, measured, options.isChanged(Options.SHARD))
                .publish(round.dispatcher);
        if (options.isChanged(Options.SHARD)) {
            forMerge.accept(Measurement.FIELD, measured.toJson());
            round.dispatcher.notice(
                    "That is one shard's coverage. rune:merge reports the whole, and applies the threshold.");
        } else {
            shortfalls.forEach(round::fail);
        }
    }

    @Override
    public void afterVerdict() throws Exception {
        gate.open();
    }

    private synchronized Measurement collect(MavenOptions now) throws IOException {
        Measurement all = new Measurement(
                now.ofBuild().get(Options.COVERAGE_FAIL_UNDER), now.ofBuild().get(Options.COVERAGE_EXCLUDE));
        for (ModuleCoverage module : modules.values()) {
            module.readInto(all.data, round.dispatcher::warning);
        }
        for (MavenProject project : round.session.getProjects()) {
            ModuleCoverage module = modules.get(project);
            ModuleSpec spec = now.module(project);
            Optional<BigDecimal> own = spec.options
                    .get(Options.COVERAGE_FAIL_UNDER)
                    .filter(percent -> !all.failUnder.equals(Optional.of(percent)));
            if (spec.isChosen) {
                all.add(ModuleCode.of(
                        project, round.maven.root(), module == null ? name -> true : module::isInstrumented, own));
            }
        }
        return all;
    }
}
