package dev.rune.reactor.overlap;

import static java.util.stream.Collectors.toList;

import dev.rune.history.RedoHistory;
import dev.rune.maven.Modules;
import dev.rune.option.Options;
import dev.rune.schedule.Budget;
import dev.rune.session.Round;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.maven.lifecycle.internal.ProjectSegment;
import org.apache.maven.project.MavenProject;

/** Where each module stands among the others, by its index in the reactor's order. */
public final class ModuleOrder {
    private final Round round;
    private final List<ProjectSegment> segments;
    private final RedoHistory redone;
    private final ReactorFolders folders;
    private final Map<MavenProject, Integer> indexes = new HashMap<>();
    private final List<Handover> handovers = new ArrayList<>();
    private final List<Path> basedirs = new ArrayList<>();

    public ModuleOrder(Round round, List<ProjectSegment> segments, RedoHistory redone) throws IOException {
        this.round = round;
        this.segments = segments;
        this.redone = redone;
        folders = new ReactorFolders(round.session.getAllProjects(), Modules.root(round.session));
        for (ProjectSegment segment : segments) {
            MavenProject project = segment.getProject();
            indexes.put(project, handovers.size());
            handovers.add(new Handover(
                    project, round.session.getProjectDependencyGraph().getDownstreamProjects(project, false)));
            basedirs.add(Modules.basedir(project));
        }
    }

    public ModulePlace place(int index) {
        MavenProject project = segments.get(index).getProject();
        Upstream upstream = new Upstream(
                project, upstream(index).stream().map(handovers::get).collect(toList()), handovers.subList(0, index));
        return new ModulePlace(
                new ModulePaths(project, folders), upstream, handovers.get(index), overlapOf(project, index));
    }

    /** Returns the modules that must end first. Without -T, a module may rely on the order as well as on its dependencies. */
    public List<Integer> predecessors(int index, ModulePlace place, Budget budget) {
        if (!budget.reorders()) {
            return index == 0 ? List.of() : List.of(index - 1);
        }
        MavenProject project = segments.get(index).getProject();
        boolean keepsItsPlace = round.session.getRequest().getDegreeOfConcurrency() == 1
                && (place.overlap != Overlap.FULL
                        || OwnScripts.anyIn(project, round.maven.of(project).get(Options.SAFE_GOALS)));
        return keepsItsPlace ? IntStream.range(0, index).boxed().collect(toList()) : upstream(index);
    }

    /** Returns the indexes of the earlier modules that this one depends on. */
    public List<Integer> upstream(int index) {
        return segments.get(index).getTransitiveUpstreamProjects().stream()
                .map(project -> indexes.getOrDefault(project, index))
                .filter(other -> other < index)
                .sorted()
                .collect(toList());
    }

    private Overlap overlapOf(MavenProject project, int index) {
        // An aggregator that comes after its modules can reach into their folders, as clean and linters do.
        if (!round.maven.of(project).get(Options.OVERLAP)
                || basedirs.subList(0, index).stream().anyMatch(folder -> folder.startsWith(basedirs.get(index)))) {
            return Overlap.NONE;
        }
        return redone.mustWait(Modules.key(project)) ? Overlap.WAITS : Overlap.FULL;
    }
}
