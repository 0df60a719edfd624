package dev.rune.maven.surefire;

import dev.rune.maven.Modules;
import dev.rune.maven.Phases;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginContainer;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Tells a build that asks to skip tests from a module that does not use Surefire, but may have other kinds of test. */
public final class SurefireSwitches {
    /** The parameters that keep Surefire from running. */
    public static final List<String> SKIPS = List.of("skip", "skipTests", "skipExec");

    private static final String SUREFIRE = "org.apache.maven.plugins:maven-surefire-plugin";

    private SurefireSwitches() {}

    /** True if one of Maven's usual properties says so, on the command line or in a POM. */
    public static boolean areTestsSkipped(MavenSession session, MavenProject project) {
        return Stream.of("skipTests", "maven.test.skip", "maven.test.skip.exec")
                .anyMatch(name -> Boolean.parseBoolean(Modules.property(session, project, name)));
    }

    /** True if no phase runs Surefire in the module. */
    public static boolean isUnbound(MavenProject project) {
        Plugin surefire = project.getPlugin(SUREFIRE);
        return surefire == null
                || surefire.getExecutions().stream()
                        .noneMatch(execution ->
                                execution.getGoals().contains("test") && !Phases.isUnbound(execution.getPhase()));
    }

    /** True if the module's POM or a parent skips Surefire in every build: outside any profile, and with no property. */
    public static boolean isAlwaysSkipped(MavenProject project) {
        return Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                .map(each -> each.getOriginalModel().getBuild())
                .filter(Objects::nonNull)
                .flatMap(build -> Stream.<PluginContainer>of(build, build.getPluginManagement()))
                .filter(Objects::nonNull)
                .flatMap(container -> container.getPlugins().stream())
                .filter(plugin -> plugin.getKey().equals(SUREFIRE))
                .flatMap(plugin ->
                        Stream.<ConfigurationContainer>concat(Stream.of(plugin), plugin.getExecutions().stream()))
                .map(holder -> (Xpp3Dom) holder.getConfiguration())
                .filter(Objects::nonNull)
                .flatMap(configuration -> Stream.of(configuration.getChildren()))
                .anyMatch(
                        parameter -> SKIPS.contains(parameter.getName()) && Boolean.parseBoolean(parameter.getValue()));
    }
}
