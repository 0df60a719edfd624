package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;

import dev.rune.dispatch.Execution;
import dev.rune.dispatch.RerunCommand;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.Phases;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Describes an execution of Surefire or Failsafe for the reporters. */
final class ExecutionLabels {
    private static final Pattern CHOOSES_TESTS =
            Pattern.compile("(it\\.)?test|groups|excludedGroups|skip(Tests|ITs)|maven\\.test\\.skip"
                    + "|(surefire|failsafe)\\.((in|ex)clude\\w+|suiteXmlFiles)|(\\w+\\.)?failIfNo(Specified)?Tests");

    private ExecutionLabels() {}

    static Execution describe(MavenSession session, SurefireSettings settings) {
        MavenProject project = session.getCurrentProject();
        OptionValues options = new MavenOptions(session).of(project);
        String id = settings.goal().getExecutionId();
        String detail = settings.goal() instanceof OwnGoal
                ? ((OwnGoal) settings.goal()).kind.word()
                : SurefireSettings.isFailsafe(settings.goal()) && id.equals("default") ? "integration-test" : id;
        return new Execution(
                project.getGroupId(),
                project.getArtifactId(),
                id,
                project.getArtifactId() + (id.equals("default-test") ? "" : " (" + detail + ")"),
                options.get(Options.VERBOSE),
                options.get(Options.CAPTURE) && !settings.isDebugged() && !OwnGoal.isBench(settings.goal()),
                rerun(session, settings));
    }

    /** The user's own -D properties may be secrets, so only those that choose the tests are repeated. */
    private static RerunCommand rerun(MavenSession session, SurefireSettings settings) {
        MavenProject project = session.getCurrentProject();

        boolean failsafe = SurefireSettings.isFailsafe(settings.goal());
        List<String> build = new ArrayList<>(List.of("mvn"));
        Path pom = session.getRequest().getPom().toPath().toAbsolutePath().normalize();
        Path here = Path.of(session.getSystemProperties().getProperty("user.dir", ""))
                .toAbsolutePath();
        if (!pom.equals(here.resolve("pom.xml"))) {
            build.addAll(List.of("-f", (pom.startsWith(here) ? here.relativize(pom) : pom).toString()));
        }
        String profiles = String.join(",", new MavenOptions(session).profiles());
        if (!profiles.isEmpty()) {
            build.add("-P" + profiles);
        }
        String phase = requireNonNullElse(settings.goal().getLifecyclePhase(), "test");
        build.add(
                OwnGoal.isBench(settings.goal())
                        ? "rune:bench"
                        : failsafe || Phases.isIntegration(phase) ? "verify" : phase);
        boolean reactor = session.getAllProjects().size() > 1;
        if (reactor) {
            build.addAll(List.of("-pl", MavenOptions.selectorOf(session, project), "-am"));
        }
        new TreeSet<>(session.getUserProperties().stringPropertyNames())
                .stream()
                        .filter(CHOOSES_TESTS.asMatchPredicate())
                        .forEach(name -> build.add(
                                "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        if (settings.goal() instanceof OwnGoal) {
            build.addAll(
                    ((OwnGoal) settings.goal()).kind == OwnGoal.Kind.DOCTESTS ? List.of("-Drune.doctests") : List.of());
            return new RerunCommand(build, List.of(RerunCommand.BY_NAME), false);
        }
        List<String> narrowing = narrowing(settings, failsafe, reactor);
        if (ExecutionContext.spreadsClasses(new MavenOptions(session).of(project))) {
            // A polluter and its victim must run in one JVM, and in their order.
            narrowing.add("-Drune.schedule=modules");
        }
        return new RerunCommand(build, narrowing, failsafe);
    }

    /** Other modules, and a module's unit tests beside its integration tests, must be allowed to match nothing. */
    private static List<String> narrowing(SurefireSettings settings, boolean failsafe, boolean reactor) {
        List<String> words = new ArrayList<>();
        if (failsafe) {
            words.add("-Dtest=none");
        }
        if ((failsafe || reactor) && !settings.isAtLeast("3.0.0")) {
            words.add("-DfailIfNoTests=false");
        }
        if ((failsafe || reactor) && settings.isAtLeast("3.0.0-M1")) {
            words.add("-Dsurefire.failIfNoSpecifiedTests=false");
        }
        if (failsafe && reactor) {
            words.add("-D" + (settings.isAtLeast("3.0.0") ? "failsafe" : "it") + ".failIfNoSpecifiedTests=false");
        }
        return words;
    }
}
