package dev.rune.extension.watch;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.extension.watch.files.FileChange;
import dev.rune.extension.watch.files.Layout;
import dev.rune.maven.MavenRuntime;
import dev.rune.maven.Modules;
import dev.rune.maven.NestedBuilds;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.progress.Activities;
import dev.rune.report.BuildProblem;
import dev.rune.report.console.Words;
import dev.rune.report.watch.RoundReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs a watch's rounds, one after another. */
final class Rounds implements AutoCloseable {
    /** While nothing happens, the classes are looked at this often at most. */
    private static final long IDLE_MILLIS = 1000;

    /** The pause after such a look is this many times as long as the look. */
    private static final int IDLE_FACTOR = 500;

    /** After this many rounds in a row for changed classes, an IDE and the watch are taken to answer each other. */
    private static final int MAX_ROUNDS_FOR_CLASSES = 2;

    /** Another build is let finish, as both would write the same files. After this long it may be a server that never ends. */
    private static final long OTHER_BUILD_MILLIS = 30_000;

    private final MavenSession outer;
    private final OptionValues outerOptions;
    private final WatchGoals goals;
    private final NestedBuilds builds;
    private final Path root;
    private final Triggers triggers = new Triggers(this::cut, this::remark);
    private final Workspace workspace;
    private final Console console;
    private final AtomicBoolean isClosed = new AtomicBoolean();

    /** The options that keys have set for the running round. */
    private final Map<String, String> keyOptions = new HashMap<>();

    private volatile @Nullable RoundReport round;
    private volatile @Nullable Pass pass;

    private boolean mayBeQuick;
    private boolean hasCleaned;
    private boolean buildsItsPlugins;
    private int roundsForClasses;
    private String disturbance = "";

    int number;
    /** True if the latest round has run to its end, and passed. */
    boolean isGreen;

    boolean needsRelaunch;

    Rounds(MavenSession outer, OptionValues options, WatchGoals goals, NestedBuilds builds, Path tempFolder)
            throws IOException {
        this.outer = outer;
        this.goals = goals;
        this.builds = builds;
        outerOptions = options;
        root = Path.of(outer.getExecutionRootDirectory()).toAbsolutePath().normalize();
        number = Relaunch.roundsSoFar(outer);
        workspace = new Workspace(
                root, Modules.root(outer).toAbsolutePath().normalize().resolve(".mvn"), tempFolder, triggers);
        Stream.of(Options.HOME, Options.JSON)
                .forEach(option -> options.get(option)
                        .ifPresent(path ->
                                workspace.layout.leaveOut(root.resolve(path).normalize())));
        workspace.layout.addModel(
                outer.getRequest().getPom().toPath().toAbsolutePath().normalize());
        boolean eventsOnOutput = options.get(Options.JSON).equals(Optional.of(Path.of("-")));
        console = new Console(outer, eventsOnOutput, number > 0, tempFolder, triggers);
    }

    /** Returns when the user quits, or Maven must be started anew. */
    void runAll() throws IOException, InterruptedException, ComponentLookupException, MavenExecutionException {
        workspace.saves.start();
        begin(number == 0 ? "the first run" : "a file in .mvn has changed");
        while (round != null) {
            confirm(round);
            if (mayBeQuick) {
                // Maven reads the POMs now, and then waits for the change at its first module.
                Pass quick = new Pass(workspace, console.view, true, (session, maven) -> awaitQuickRound());
                pass = quick;
                quick.run(builds, request(goals.ofQuickPass()));
            }
            if (round == null) {
                awaitRound();
            }
        }
    }

    private Optional<RoundReport> awaitQuickRound() throws IOException, InterruptedException {
        awaitRound();
        return Optional.ofNullable(round).filter(begun -> mayBeQuick);
    }

    /** Waits for a reason and begins a round, unless the watch is over. */
    private void awaitRound() throws IOException, InterruptedException {
        long pause = IDLE_MILLIS;
        long stillSince = Activities.now();
        while (!isOver() && !triggers.anyWish() && !workspace.saves.any()) {
            triggers.await(pause);
            if (workspace.saves.any()) {
                break;
            }
            long started = System.nanoTime();
            boolean isStill = !noteDisturbance(workspace.takeDisturbed(false));
            pause = Math.max(IDLE_MILLIS, IDLE_FACTOR * (System.nanoTime() - started) / 1_000_000);
            stillSince = isStill ? stillSince : Activities.now();
            if (isStill
                    && !disturbance.isEmpty()
                    && (Activities.now() - stillSince > OTHER_BUILD_MILLIS
                            || !OtherBuilds.anyIn(Modules.root(outer)))) {
                break;
            }
        }
        if (!isOver()) {
            begin(disturbance);
        }
    }

    private boolean isOver() throws IOException {
        return triggers.isOver() || needsRelaunch || isClosed.get();
    }

    private boolean noteDisturbance(Set<String> modules) {
        if (!modules.isEmpty() && roundsForClasses < MAX_ROUNDS_FOR_CLASSES) {
            disturbance = "something else has changed the classes of " + Words.firstFew(modules);
        }
        return !modules.isEmpty();
    }

    private void begin(String otherReason) throws IOException, InterruptedException {
        List<FileChange> changes = workspace.saves.beginRound();
        Set<Layout.Role> roles = changes.stream()
                .map(change -> workspace.layout.roleOf(change.file))
                .collect(toSet());
        workspace.apply(changes);
        if (roles.contains(Layout.Role.LAUNCH)) {
            needsRelaunch = true;
            return;
        }
        keyOptions.clear();
        String wish = triggers.takeWish(keyOptions);
        roundsForClasses = changes.isEmpty() && wish.isEmpty() && !disturbance.isEmpty() ? roundsForClasses + 1 : 0;
        disturbance = "";
        mayBeQuick &= wish.isEmpty() && !changes.isEmpty() && !roles.contains(Layout.Role.MODEL);
        console.log.clear();
        RoundReport report = new RoundReport(++number, console.view, console.events, MavenRuntime.runeVersion());
        String filter = keyOptions.getOrDefault(Options.FILTER.name, "");
        report.begin((changes.isEmpty() ? wish.isEmpty() ? otherReason : wish : describe(changes))
                + (filter.isEmpty() ? "" : ", with the filter " + filter));
        workspace.takeDisturbed(false);
        if (!wish.isEmpty()) {
            workspace.modules.spoilAll();
        }

        round = report;
        if (workspace.saves.any() || triggers.anyWish() || triggers.isOver()) {
            cut();
        }
    }

    private String describe(List<FileChange> changes) {
        return Words.firstFew(changes.stream()
                        .map(change -> root.relativize(change.file).toString())
                        .collect(toList()))
                + (changes.size() == 1 ? " has changed" : " have changed");
    }

    /** Runs the round's whole build, and ends the round. */
    private void confirm(RoundReport report) throws IOException, ComponentLookupException, MavenExecutionException {
        Pass whole = new Pass(workspace, console.view, false, (session, maven) -> {
            console.openEvents(maven.ofBuild().get(Options.JSON), root);
            return Optional.of(report);
        });
        pass = whole;
        if (!report.isCut()) {
            builds.forgetDependencies();
            if (buildsItsPlugins) {
                builds.forgetPlugins();
            }
            tell(whole.run(builds, request(goals.ofWholeBuild(hasCleaned))), whole, report);
            buildsItsPlugins = whole.buildsItsPlugins;
            mayBeQuick = whole.hasBegun() && goals.allowQuickPass() && !buildsItsPlugins;
            whole.disturbed.addAll(workspace.takeDisturbed(true));
            noteDisturbance(whole.disturbed);
            workspace.saves.sweep();
        }
        console.openEvents(outerOptions.get(Options.JSON), root);
        round = null;
        keyOptions.remove(Options.FAILED.name);
        boolean ranToItsEnd = !report.isCut() && disturbance.isEmpty();
        hasCleaned |= ranToItsEnd && whole.hasBegun();
        boolean isOutdated = workspace.saves.endRound(ranToItsEnd) || !ranToItsEnd;
        isGreen = !isOutdated && report.isGreen();
        report.end(isOutdated);
    }

    /** A mistake on the command line ends the watch, as no save can mend it. */
    private void tell(List<Throwable> unheard, Pass whole, RoundReport report)
            throws IOException, MavenExecutionException {
        List<BuildProblem> problems = new ArrayList<>();
        for (Throwable failure : unheard) {
            if (number == 1 && !whole.hasBegun() && failure.getClass() == MavenExecutionException.class) {
                throw (MavenExecutionException) failure;
            }
            problems.addAll(NestedBuilds.problemsOf(failure, root));
        }
        // A broken POM outside the project's folder is known only from its problem.
        problems.forEach(problem -> problem.place.ifPresent(
                place -> workspace.layout.addModel(root.resolve(place.file).normalize())));
        if (!problems.isEmpty()) {
            report.failedOutside(problems);
        }
    }

    private MavenExecutionRequest request(List<String> tasks) {
        MavenExecutionRequest request = builds.request(tasks);
        keyOptions.forEach(request.getUserProperties()::setProperty);
        return request;
    }

    private void cut() {
        RoundReport running = round;
        if (running != null) {

            running.cut();
            Optional.ofNullable(pass).ifPresent(Pass::cut);
        }
    }

    private void remark(String text) {
        console.view.remark(text);
    }

    /** Ends the running round as aborted. A signal calls this too, on another thread. */
    @Override
    public void close() {
        if (isClosed.getAndSet(true)) {
            return;
        }
        RoundReport running = round;
        cut();
        try (workspace;
                console) {
            if (running != null) {
                running.end(true);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger("dev.rune").warn("The watch did not end in good order: {}", e.getMessage());
        }
    }
}
