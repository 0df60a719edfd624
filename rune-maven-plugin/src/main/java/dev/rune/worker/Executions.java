package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rune.dispatch.Execution;
import dev.rune.dispatch.RerunCommand;
import dev.rune.maven.MavenOptions;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Describes an execution of Surefire or Failsafe for the reporters. */
final class Executions {
    private Executions() {}

    static Execution describe(MavenSession session, SurefireSettings settings) {
        MavenProject project = session.getCurrentProject();
        OptionValues options = new MavenOptions(session).of(project);
        String id = settings.goal().getExecutionId();
        String detail = SurefireSettings.isFailsafe(settings.goal()) && id.equals("default") ? "integration-test" : id;
        return new Execution(
                project.getGroupId(),
                project.getArtifactId(),
                id,
                project.getArtifactId() + (id.equals("default-test") ? "" : " (" + detail + ")"),
                options.get(Options.VERBOSE),
                options.get(Options.CAPTURE) && !settings.isDebugged(),
                rerun(session, settings));
    }

    /** The user's own -D properties are left out, as they may be secrets. */
    private static RerunCommand rerun(MavenSession session, SurefireSettings settings) {
        MavenProject project = session.getCurrentProject();
        MavenExecutionRequest request = session.getRequest();
        boolean failsafe = SurefireSettings.isFailsafe(settings.goal());
        List<String> build = new ArrayList<>(List.of("mvn"));
        Path pom = request.getPom().toPath().toAbsolutePath().normalize();
        Path here = Path.of(session.getSystemProperties().getProperty("user.dir", ""))
                .toAbsolutePath();
        if (!pom.equals(here.resolve("pom.xml"))) {
            build.addAll(List.of("-f", (pom.startsWith(here) ? here.relativize(pom) : pom).toString()));
        }
        String profiles = Stream.concat(
                        request.getActiveProfiles().stream(),
                        request.getInactiveProfiles().stream().map(id -> "!" + id))
                .collect(joining(","));
        if (!profiles.isEmpty()) {
            build.add("-P" + profiles);
        }
        String phase = requireNonNullElse(settings.goal().getLifecyclePhase(), "test");
        build.add(failsafe || phase.contains("integration-test") ? "verify" : phase);
        boolean reactor = session.getAllProjects().size() > 1;
        if (reactor) {
            boolean unique = session.getAllProjects().stream()
                            .filter(other -> other.getArtifactId().equals(project.getArtifactId()))
                            .count()
                    == 1;
            build.addAll(List.of("-pl", (unique ? "" : project.getGroupId()) + ":" + project.getArtifactId(), "-am"));
        }
        return new RerunCommand(build, narrowing(settings, failsafe, reactor), failsafe);
    }

    /** Other modules, and a module's unit tests beside its integration tests, must be allowed to match nothing. */
    private static List<String> narrowing(SurefireSettings settings, boolean failsafe, boolean reactor) {
        List<String> words = new ArrayList<>();
        if (failsafe) {
            words.add("-Dtest=none");
        }
        if (failsafe || reactor) {
            words.add(
                    settings.isAtLeast("3.0.0") ? "-Dsurefire.failIfNoSpecifiedTests=false" : "-DfailIfNoTests=false");
        }
        if (!settings.isAtLeast("3.0.0") && settings.isAtLeast("3.0.0-M1") && (failsafe || reactor)) {
            words.add("-Dsurefire.failIfNoSpecifiedTests=false");
        }
        if (failsafe && reactor) {
            words.add("-D" + (settings.isAtLeast("3.0.0") ? "failsafe" : "it") + ".failIfNoSpecifiedTests=false");
        }
        return words;
    }
}
