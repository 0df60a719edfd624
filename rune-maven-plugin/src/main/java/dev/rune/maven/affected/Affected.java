package dev.rune.maven.affected;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.history.HomeFolder;
import dev.rune.history.ReadHistory;
import dev.rune.maven.MavenOptions;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.report.console.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** The modules that the changes since a git base can affect. */
public final class Affected {
    public final Set<MavenProject> modules;
    public final String explanation;

    private Affected(Set<MavenProject> modules, String explanation) {
        this.modules = modules;
        this.explanation = explanation;
    }

    /** Finds the affected modules. If neither option is set, it acts as if {@code rune.affected} had no value. */
    public static Affected in(MavenSession session) throws IOException {
        MavenOptions maven = new MavenOptions(session);
        OptionValues options = maven.ofBuild();
        String base = options.get(Options.AFFECTED);
        String directBase = options.get(Options.AFFECTED_DIRECT);
        if (!base.isEmpty() && !directBase.isEmpty()) {
            throw new IOException("rune.affected and rune.affectedDirect are both set. Use one of them.");
        }
        Path folder = maven.root();
        Path real = folder.toRealPath();
        Ignored ignored = new Ignored(real, options.get(Options.AFFECTED_IGNORE));
        Stream.of(Options.TIMINGS, Options.JSON, Options.JUNIT, Options.HTML)
                .flatMap(option -> maven.path(option).stream())
                .filter(file -> Objects.equals(file.toAbsolutePath().getRoot(), folder.getRoot()))
                .forEach(file -> ignored.addOwn(
                        real.resolve(folder.relativize(file.toAbsolutePath())).normalize()));
        HomeFolder home = new HomeFolder(maven.path(Options.HOME).orElseThrow(), unwritten -> {});
        return find(
                new Git(folder, MavenRuntime.environment(session)),
                (base + directBase).isEmpty() ? Option.BARE : base + directBase,
                !directBase.isEmpty(),
                session.getAllProjects(),
                ignored,
                project -> new ReadHistory(home, Modules.key(project)).files());
    }

    /** {@code reads} gives the paths that a module's tests are known to read, from the module's folder. */
    static Affected find(
            Git git,
            String base,
            boolean direct,
            List<MavenProject> projects,
            Ignored ignored,
            Function<MavenProject, List<String>> reads)
            throws IOException {
        Changes changes = new Changes(git, base);
        if (!changes.base.unknown.isEmpty()) {
            return new Affected(Set.copyOf(projects), "Every module is affected, as " + changes.base.unknown + ".");
        }
        Owners owners = new Owners(changes.root, projects);
        Set<MavenProject> changed = new HashSet<>();
        for (String file : changes.files) {
            if (owners.isBuildOutput(file) || (ignored.covers(changes.root, file) && !owners.isPom(file))) {
                continue;
            }
            Set<MavenProject> ofFile = owners.of(file);
            if (ofFile.isEmpty()) {
                return new Affected(
                        Set.copyOf(projects),
                        "Every module is affected, as " + file + " has changed since " + changes.base.name
                                + " and no module owns it. rune.affected.ignore can list it.");
            }
            changed.addAll(ofFile);
        }
        changed.addAll(newlyListed(changes, owners, projects));
        for (MavenProject project : projects) {
            // A module outside the repository counts as changed, since git can't tell.
            if (!Owners.folderOf(project).startsWith(changes.root)) {
                changed.add(project);
            }
        }
        ModuleGraph graph = new ModuleGraph(projects);
        Set<MavenProject> affected = new HashSet<>(direct ? graph.heirsOf(changed) : graph.downstreamOf(changed));
        // What a module's tests read is no part of what it builds, so the modules that use it are not affected.
        Set<String> places = changes.files.stream()
                .filter(file -> !owners.isBuildOutput(file))
                .flatMap(file -> Owners.outwards(file).stream())
                .collect(toSet());
        for (MavenProject project : projects) {
            if (!affected.contains(project)
                    && !Collections.disjoint(places, owners.namesOf(project, reads.apply(project)))) {
                affected.add(project);
            }
        }
        List<String> names = projects.stream()
                .filter(affected::contains)
                .map(MavenProject::getArtifactId)
                .collect(toList());
        return new Affected(
                affected,
                "The changes since " + changes.base.name + " affect "
                        + (names.isEmpty()
                                ? "no module."
                                : names.size() + " of " + projects.size() + " modules: " + Words.firstFew(names)
                                        + "."));
    }

    /** Returns the modules that an aggregator has added since the base, where they were not tested even if unchanged. */
    private static List<MavenProject> newlyListed(Changes changes, Owners owners, List<MavenProject> projects)
            throws IOException {
        List<Path> added = new ArrayList<>();
        for (MavenProject aggregator : projects) {
            String pom = owners.pomOf(aggregator);
            String before =
                    changes.files.contains(pom) && !aggregator.getModules().isEmpty() ? changes.textAtBase(pom) : null;
            aggregator.getModules().stream()
                    .filter(module -> before != null && !before.contains(">" + module + "<"))
                    .forEach(module -> added.add(
                            aggregator.getBasedir().toPath().resolve(module).normalize()));
        }
        return projects.stream()
                .filter(project ->
                        added.stream().anyMatch(project.getFile().toPath().normalize()::startsWith))
                .collect(toList());
    }
}
