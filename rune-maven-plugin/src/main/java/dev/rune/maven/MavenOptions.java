package dev.rune.maven;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toList;

import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.failure.ValueFiles;
import dev.rune.spec.ModuleSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;

/** Reads Rune's options from Maven. Each module's are read once. */
public final class MavenOptions {
    private final MavenSession session;
    private final Map<String, OptionValues> byModule = new ConcurrentHashMap<>();

    public MavenOptions(MavenSession session) {
        this.session = session;
    }

    /** Returns the options of the whole build, which are those of the POM that Maven was started on. */
    public OptionValues ofBuild() {
        return of(top());
    }

    public OptionValues of(MavenProject project) {
        return byModule.computeIfAbsent(project.getId(), first -> read(project));
    }

    public ModuleSpec module(MavenProject project) {
        return module(project, of(project));
    }

    /** Reads the module's spec anew, since a goal may have set a property. */
    public ModuleSpec moduleNow(MavenProject project) {
        return module(project, read(project));
    }

    private ModuleSpec module(MavenProject project, OptionValues options) {
        return new ModuleSpec(
                Modules.key(project), options, RequestedGoals.of(session).tests(Modules.key(project)));
    }

    public MavenProject top() {
        return requireNonNullElse(
                session.getTopLevelProject(), session.getProjects().get(0));
    }

    private OptionValues read(MavenProject project) {
        Properties inPom = new Properties();
        for (Option<?> option : Options.all()) {
            MavenProject speaker = option.scope == Option.Scope.MODULE ? project : top();
            String property = speaker.getProperties().getProperty(option.name);
            if (property != null) {
                inPom.setProperty(option.name, property);
            }
        }
        return read(session, inPom, project.getArtifactId());
    }

    /** Returns the options as far as they are known before a POM has been read. */
    public static OptionValues withoutPom(MavenSession session) {
        return read(session, new Properties(), "");
    }

    private static OptionValues read(MavenSession session, Properties inPom, String module) {
        Properties defined = new Properties();
        // MAVEN_OPTS and .mvn/jvm.config can define options too, but only known names are read from there.
        for (Option<?> option : Options.all()) {
            String value = session.getSystemProperties().getProperty(option.name);
            if (value != null) {
                defined.setProperty(option.name, value);
            }
        }
        defined.putAll(session.getUserProperties());
        return new OptionValues(defined, name -> MavenRuntime.variable(session, name), inPom, module);
    }

    /** Returns the options of the whole build that a module's own POM sets to another value, which has no effect. */
    public List<String> misplacedIn(MavenProject project) {
        Set<String> declared =
                new HashSet<>(project.getOriginalModel().getProperties().stringPropertyNames());
        project.getActiveProfiles().stream()
                .filter(profile -> Profile.SOURCE_POM.equals(profile.getSource()))
                .forEach(profile -> declared.addAll(profile.getProperties().stringPropertyNames()));
        boolean speaksForBuild =
                Stream.iterate(top(), Objects::nonNull, MavenProject::getParent).anyMatch(project::equals);
        return Options.all().stream()
                .filter(option -> option.scope != Option.Scope.MODULE && !speaksForBuild)
                .map(each -> each.name)
                .filter(name -> declared.contains(name)
                        && !Objects.equals(
                                project.getProperties().get(name),
                                top().getProperties().get(name)))
                .collect(toList());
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

    /** Returns the option's path if it is set, and otherwise the usual file in Rune's own folder. */
    public Optional<Path> reportPath(Option<Optional<Path>> option, String usualName) {
        return ofBuild().isChanged(option)
                ? path(option)
                : Optional.of(ownFolder().resolve(usualName));
    }

    /** Returns Rune's own folder, which is {@code rune} in the top module's build folder. */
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

    /** Returns the option's path. A relative one starts at the folder that Maven builds. */
    public Optional<Path> path(Option<Optional<Path>> option) {
        return ofBuild().get(option).map(Path.of(session.getExecutionRootDirectory())::resolve);
    }

    public ValueFiles valueFiles() {
        return new ValueFiles(root(), ownFolder());
    }
}
