package dev.rune.coverage;

import static java.util.Objects.requireNonNull;

import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.Folders;
import dev.rune.selection.Scope;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jacoco.agent.AgentJar;

/** Measures one build's coverage. */
public final class CoverageRun {
    private final MavenSession session;
    private final Path tempFolder;
    private final Path jacoco;
    private final Map<MavenProject, ModuleCoverage> modules = new LinkedHashMap<>();

    public CoverageRun(MavenSession session, Path tempFolder) throws IOException {
        this.session = session;
        this.tempFolder = tempFolder;
        jacoco = tempFolder.resolve("jacocoagent.jar");
        AgentJar.extractTo(jacoco.toFile());
        // They would pass for this build's, if it fails.
        Folders.remove(new MavenOptions(session).ownFolder().resolve(CoverageReport.FOLDER));
    }

    /** The session's current project is the module. Its first call removes the data of earlier builds. */
    public synchronized ModuleCoverage of(MavenSession ofModule, String argLine) throws IOException {
        MavenProject project = ofModule.getCurrentProject();
        if (!modules.containsKey(project)) {
            List<MavenProject> reached =
                    new ArrayList<>(session.getProjectDependencyGraph().getUpstreamProjects(project, true));
            reached.add(project);
            modules.put(
                    project,
                    new ModuleCoverage(
                            project,
                            reached,
                            argLine,
                            jacoco,
                            Files.createTempFile(tempFolder, "coverage", ".properties")));
        }
        return requireNonNull(modules.get(project));
    }

    /** Call when all JVMs have ended. */
    public synchronized Measurement collect(Consumer<String> warnings) throws IOException {
        OptionValues options = new MavenOptions(session).ofBuild();
        Measurement all =
                new Measurement(options.get(Options.COVERAGE_FAIL_UNDER), options.get(Options.COVERAGE_EXCLUDE));
        for (ModuleCoverage module : modules.values()) {
            module.readInto(all.data, warnings);
        }
        Path root = new MavenOptions(session).root();
        for (MavenProject project : session.getProjects()) {
            ModuleCoverage module = modules.get(project);
            Optional<BigDecimal> ownThreshold = new MavenOptions(session)
                    .of(project)
                    .get(Options.COVERAGE_FAIL_UNDER)
                    .filter(percent -> !all.failUnder.equals(Optional.of(percent)));
            if (Scope.of(session).tests(project)) {
                all.add(ModuleCode.of(
                        project, root, module == null ? name -> true : module::isInstrumented, ownThreshold));
            }
        }
        return all;
    }
}
