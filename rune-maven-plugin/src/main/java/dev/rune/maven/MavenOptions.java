package dev.rune.maven;

import static java.util.Objects.requireNonNullElse;

import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Rune's options in one build. */
public final class MavenOptions {
    private final MavenSession session;

    public MavenOptions(MavenSession session) {
        this.session = session;
    }

    /** The options of the whole build, for which the POM that Maven was started on speaks. */
    public OptionValues ofBuild() {
        return of(top());
    }

    /** Those of the session's current project. */
    public OptionValues ofModule() {
        return of(session.getCurrentProject());
    }

    public MavenProject top() {
        return requireNonNullElse(
                session.getTopLevelProject(), session.getProjects().get(0));
    }

    /** An option of the whole build has one value, whatever a module's POM says of it. */
    public OptionValues of(MavenProject project) {
        Properties defined = new Properties();
        Properties inPom = new Properties();
        // MAVEN_OPTS and .mvn/jvm.config can define options too. Other names there are none of Rune's business.
        for (Option<?> option : Options.all()) {
            String value = session.getSystemProperties().getProperty(option.name());
            if (value != null) {
                defined.setProperty(option.name(), value);
            }
            MavenProject speaker = option.scope() == Option.Scope.BUILD ? top() : project;
            String property = speaker.getProperties().getProperty(option.name());
            if (property != null) {
                inPom.setProperty(option.name(), property);
            }
        }
        defined.putAll(session.getUserProperties());
        return new OptionValues(defined, this::environment, inPom, project.getArtifactId());
    }

    /**
     * Through the session, because the environment of a program that embeds Maven is not that of the build. mvnd is the
     * reverse: it gives its JVM the client's variables, while the session's are in capitals or those of an earlier build.
     */
    public @Nullable String environment(String name) {
        return MavenRuntime.isMvnd(session)
                ? System.getenv(name)
                : session.getSystemProperties().getProperty("env." + name);
    }

    public Map<String, String> environment() {
        if (MavenRuntime.isMvnd(session)) {
            return new HashMap<>(System.getenv());
        }
        Map<String, String> all = new HashMap<>();
        session.getSystemProperties().forEach((name, value) -> {
            if (name.toString().startsWith("env.")) {
                all.put(name.toString().substring("env.".length()), value.toString());
            }
        });
        return all;
    }

    /** The profiles that the user turned on or off, as {@code -P} takes them. */
    public List<String> profiles() {
        List<String> profiles = new ArrayList<>(session.getRequest().getActiveProfiles());
        session.getRequest().getInactiveProfiles().forEach(profile -> profiles.add("!" + profile));
        return profiles;
    }

    /** True if {@code rune.json} is standard output. */
    public boolean eventsOnOutput() {
        return ofBuild().get(Options.JSON).equals(Optional.of(Path.of("-")));
    }

    /** Unless the option is set, a file in Rune's own folder. */
    public Optional<Path> reportPath(Option<Optional<Path>> option, String usualName) {
        return ofBuild().isChanged(option)
                ? path(option)
                : Optional.of(ownFolder().resolve(usualName));
    }

    /** It is in the build folder, whatever the project calls that. */
    public Path ownFolder() {
        return session.getAllProjects().stream()
                .filter(project -> project.isExecutionRoot() && project.getFile() != null)
                .findFirst()
                .map(root -> Path.of(root.getBuild().getDirectory()))
                .orElse(Path.of(session.getExecutionRootDirectory(), "target"))
                .resolve("rune");
    }

    /** Names a module as {@code -pl} takes it. */
    public static String selectorOf(MavenSession session, MavenProject project) {
        boolean unique = session.getAllProjects().stream()
                        .filter(other -> other.getArtifactId().equals(project.getArtifactId()))
                        .count()
                == 1;
        return (unique ? "" : project.getGroupId()) + ":" + project.getArtifactId();
    }

    /** The folder that Maven builds. */
    public Path root() {
        return Path.of(session.getExecutionRootDirectory()).toAbsolutePath().normalize();
    }

    /** A relative path starts at the folder that Maven builds. */
    public Optional<Path> path(Option<Optional<Path>> option) {
        return ofBuild().get(option).map(Path.of(session.getExecutionRootDirectory())::resolve);
    }
}
