package dev.rune.extension.watch.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rune.progress.Activities;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Watches a project's files on a thread of its own, and collects the saves that call for a round. */
public final class Saves implements Closeable {
    /** An editor's save is several calls, which come closer together than this. */
    private static final long QUIET_MILLIS = 12;

    /** Several files change in a branch switch or a refactoring, whose pauses are longer. */
    private static final long LONG_QUIET_MILLIS = 150;

    private static final long MAX_SETTLING_MILLIS = 10_000;

    /** A sweep of all files is followed by a pause this many times as long, which bounds an idle watch's share of a core. */
    private static final int PAUSE_FACTOR = 200;

    private static final long POLLING_MILLIS = 300;
    private static final long SAFETY_SWEEP_MILLIS = 10_000;

    private final Layout layout;
    private final TestWrites testWrites;
    private final Listener listener;
    private final FolderEvents events;
    private final FileTree tree;
    private final Authorship authorship;
    private final Thread thread = new Thread(this::watch, "rune-files");
    private final Map<Path, FileChange> saved = new LinkedHashMap<>();

    /** For the folder of each module in which a goal may be writing, the changes there so far. */
    private final Map<Path, List<FileChange>> held = new HashMap<>();

    /** The paths of events that have not been looked at. */
    private final Set<Path> hinted = ConcurrentHashMap.newKeySet();

    private long lastEventAt;
    private long roundBeganAt = Long.MAX_VALUE;
    private long sweepMillis;

    /** Hears what the watching thread finds. */
    public interface Listener {
        void saved();

        void remark(String text);

        void failed(IOException cause);
    }

    public Saves(Layout layout, TestWrites testWrites, Listener listener) throws IOException {
        this.layout = layout;
        this.testWrites = testWrites;
        this.listener = listener;
        events = new FolderEvents(layout.root);
        tree = new FileTree(events::watch);
        authorship = new Authorship(layout, testWrites::has);
        testWrites.clear();
    }

    public void start() throws IOException {
        lookAtAdded();
        thread.setDaemon(true);
        thread.start();
    }

    public synchronized boolean any() {
        return !saved.isEmpty();
    }

    /** Waits until the files have stopped changing, and takes the saves that the new round is for. */
    public List<FileChange> beginRound() throws IOException, InterruptedException {
        long deadline = Activities.now() + MAX_SETTLING_MILLIS;
        while (Activities.now() < deadline && isChanging()) {
            Thread.sleep(QUIET_MILLIS / 4);
        }
        synchronized (this) {
            testWrites.clear();
            authorship.roundBegins();
            roundBeganAt = System.currentTimeMillis();
            List<FileChange> taken = List.copyOf(saved.values());
            saved.clear();
            return taken;
        }
    }

    private synchronized boolean isChanging() {
        boolean several = saved.size() > 1;
        return Activities.now() - lastEventAt < (several ? LONG_QUIET_MILLIS : QUIET_MILLIS)
                || (several && Files.exists(layout.root.resolve(".git/index.lock")));
    }

    /** Looks at every file, so that a round is not called finished while an event is on its way. */
    public synchronized void sweep() throws IOException {
        lookAtAdded();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long started = threads.getCurrentThreadCpuTime();
        look(layout.places());
        sweepMillis = (threads.getCurrentThreadCpuTime() - started) / 1_000_000;
    }

    /** Returns true if a change during the round calls for another. */
    public synchronized boolean endRound(boolean finished) {
        authorship
                .roundEnded(
                        finished,
                        Activities.now(),
                        file -> listener.remark(layout.root.relativize(file)
                                + " changes in every round, so Rune takes that for the build's own work."))
                .forEach(change -> saved.put(change.file, change));
        return any();
    }

    public synchronized boolean haveTestsWrittenClassesIn(Path folder) {
        return testWrites.anyClassIn(folder);
    }

    public synchronized void untracedTestsRun() {
        authorship.anyUntracedTests = true;
    }

    /** Keeps a module's changes from being judged, while a goal runs that may write there. */
    public synchronized void hold(Path module) throws IOException {
        look(List.of(module));
        held.put(module, new ArrayList<>());
    }

    /** Returns the changes in a held module since the last call. */
    public synchronized List<FileChange> takeHeld(Path module) throws IOException {
        look(List.of(module));
        look(layout.strays);
        return requireNonNull(held.put(module, new ArrayList<>()));
    }

    /** Ends the hold, and judges the changes that the goal has not made. */
    public synchronized void release(Path module, Collection<FileChange> ofOthers) throws IOException {
        List<FileChange> changes = new ArrayList<>(ofOthers);
        changes.addAll(requireNonNull(held.remove(module)));
        judge(changes);
    }

    /** A place that is new to the watch has changed only if that was after the round began. */
    public synchronized void lookAtAdded() throws IOException {
        List<FileChange> changes = new ArrayList<>();
        for (Path place = layout.added.poll(); place != null; place = layout.added.poll()) {
            events.watch(requireNonNullElse(place.getParent(), place));
            for (FileChange change : tree.look(place, layout)) {
                if (change.file.toFile().lastModified() > roundBeganAt) {
                    changes.add(change);
                }
            }
        }
        judge(changes);
    }

    private void watch() {
        long sweptAt = Activities.now();
        boolean polls = false;
        try {
            while (true) {
                if (!polls && !events.whyIncomplete().isEmpty()) {
                    polls = true;
                    listener.remark("Rune polls for changes: " + events.whyIncomplete() + ".");
                }
                Set<Path> places = events.take(Math.max(1, sweptAt + pause(polls) - Activities.now()));
                if (!places.isEmpty()) {
                    onEvents(places);
                }
                if (Activities.now() >= sweptAt + pause(polls)) {
                    sweep();
                    sweptAt = Activities.now();
                }
            }
        } catch (InterruptedException | ClosedWatchServiceException closed) {
            // The watch has ended.
        } catch (IOException e) {
            listener.failed(e);
        } catch (RuntimeException e) {
            listener.failed(new IOException("Rune cannot watch the files: " + e, e));
        }
    }

    private synchronized long pause(boolean polls) {
        return polls
                ? Math.max(POLLING_MILLIS, PAUSE_FACTOR * sweepMillis)
                : Math.max(SAFETY_SWEEP_MILLIS, 5 * PAUSE_FACTOR * sweepMillis);
    }

    /** Lets a save end before it looks, so that a file that is replaced by its equal shows no change. */
    private void onEvents(Set<Path> places) throws IOException, InterruptedException {
        long deadline = Activities.now() + LONG_QUIET_MILLIS;
        boolean more = hinted.addAll(places);
        while (more && Activities.now() < deadline) {
            more = hinted.addAll(events.take(QUIET_MILLIS));
        }
        synchronized (this) {
            int before = saved.size();
            look(List.of());
            if (saved.size() > before) {
                lastEventAt = Activities.now() - QUIET_MILLIS;
            }
        }
    }

    private void look(Collection<Path> places) throws IOException {
        lookAtAdded();
        List<FileChange> changes = new ArrayList<>();
        for (Path place : places) {
            changes.addAll(tree.look(place, layout));
        }
        for (Path place : List.copyOf(hinted)) {
            hinted.remove(place);
            changes.addAll(tree.look(place, layout));
        }
        judge(changes);
    }

    private void judge(List<FileChange> changes) throws IOException {
        testWrites.update();
        authorship.anyUntracedTests |= testWrites.anyProcess();
        boolean any = false;
        for (FileChange change : changes) {
            List<FileChange> ofGoal = holdOf(change.file);
            if (ofGoal != null) {
                ofGoal.add(change);
            } else if (authorship.judge(change, Activities.now()) == Authorship.Finding.SAVE) {
                saved.put(change.file, change);
                any = true;
            }
        }
        if (any) {
            listener.saved();
        }
    }

    /** A goal may write outside its module too, but is not taken to write sources or POMs there. */
    private @Nullable List<FileChange> holdOf(Path file) {
        return layout.moduleOf(file)
                .map(held::get)
                .or(() -> held.values().stream()
                        .filter(any -> layout.roleOf(file).compareTo(Layout.Role.INPUT) >= 0)
                        .findFirst())
                .orElse(null);
    }

    @Override
    public void close() throws IOException {
        thread.interrupt();
        events.close();
    }
}
