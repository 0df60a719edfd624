package dev.rune.run.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.store.Hashes;
import dev.rune.inputs.BuildCache;
import dev.rune.inputs.Recording;
import dev.rune.jvm.control.RunControl;
import dev.rune.jvm.process.Memory;
import dev.rune.kinds.PlannedTests;
import dev.rune.spec.TestSpec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The JVMs that a watch or a daemon has started ahead. Those of the modules that were edited last are kept, as far as
 * memory allows.
 */
public final class Spares implements Closeable {
    /** Even a JVM that waits wakes now and then, so more would be noticed on an idle machine. */
    private static final int MAX_SPARES = 2;

    private static final long EXIT_MILLIS = 2000;

    private final Path folder;
    private final boolean ofWatch;
    private final long memory = Memory.forTestJvms() / 2;
    private final Map<String, Spare> waiting = new HashMap<>();
    private final List<Spare> ending = new ArrayList<>();
    private final Map<String, PlannedTests> planned = new LinkedHashMap<>();
    private final Set<String> ran = new HashSet<>();

    /** The keys of the modules that have been edited, the latest first. */
    private final List<String> edited = new ArrayList<>();

    private Spares(Path folder, boolean ofWatch) {
        this.folder = folder;
        this.ofWatch = ofWatch;
    }

    public static Spares ofWatch(Path watchFolder) {
        return new Spares(watchFolder, true);
    }

    public static Spares ofDaemon(Path daemonFolder) {
        return new Spares(daemonFolder, false);
    }

    public synchronized void edited(String module) {
        edited.remove(module);
        edited.add(0, module);
    }

    /** Notes an execution that a spare could be started for when its build ends. */
    synchronized void planned(PlannedTests tests) {
        planned.put(keyOf(tests), tests);
    }

    /** A daemon hears of no edit, and expects the same tests to be asked for again. */
    synchronized void ran(PlannedTests tests) {
        if (!ofWatch) {
            ran.add(keyOf(tests));
            edited(tests.spec.module.key);
        }
    }

    /** Returns the file in which an execution's JVMs list the classes that they load. */
    synchronized Path classList(PlannedTests tests) throws IOException {
        Path list = folder.resolve("loaded-" + Hashes.of(keyOf(tests)));
        return Files.exists(list) ? list : Files.createFile(list);
    }

    /** Returns the execution's spare, if it has one that is as good as a new JVM. The caller must close it. */
    synchronized Optional<Spare> take(PlannedTests tests, BuildCache cache) throws IOException {
        return needsOneJvm(tests) && keepIfFitting(tests, cache)
                ? Optional.of(waiting.remove(keyOf(tests)))
                : Optional.empty();
    }

    /** One JVM can't stand in for several, nor for one with a class each. */
    private static boolean needsOneJvm(PlannedTests tests) {
        return !tests.settings.isSplit() || tests.plan.chosenClasses().size() == 1;
    }

    /** Starts the spares that are missing. Call at the end of a build, when no goal changes classes. */
    synchronized void replenish(BuildCache cache) throws IOException, InterruptedException {
        Map<String, PlannedTests> candidates = new LinkedHashMap<>(planned);
        candidates.values().removeIf(tests -> !isWorthASpare(tests));
        planned.clear();
        ran.clear();
        if (cache.round.control.stop() == null) {
            keepBest(candidates, cache);
        }
        if (!ofWatch) {
            awaitEnds();
        }
    }

    /** Surefire skips a module's second execution if it is like the first, which it could not tell from a spare's. */
    private boolean isWorthASpare(PlannedTests tests) {
        String module = tests.spec.module.key;
        return ofWatch
                ? Recording.of(tests.attachments).isPresent() && !tests.spec.is(TestSpec.Trait.WITHOUT_CLASSES)
                : ran.contains(keyOf(tests))
                        && needsOneJvm(tests)
                        && planned.values().stream()
                                .noneMatch(other ->
                                        other != tests && other.own == null && other.spec.module.key.equals(module));
    }

    private void keepBest(Map<String, PlannedTests> candidates, BuildCache cache)
            throws IOException, InterruptedException {
        List<String> keys = Stream.concat(waiting.keySet().stream(), candidates.keySet().stream())
                .distinct()
                .sorted(Comparator.comparingInt(this::rankOf))
                .collect(toList());
        Map<String, Spare> kept = new HashMap<>();
        for (String key : keys) {
            PlannedTests tests = candidates.get(key);
            long left = memory
                    - kept.values().stream().mapToLong(spare -> spare.memory).sum();
            if (kept.size() < MAX_SPARES
                    && tests != null
                    && !keepIfFitting(tests, cache)
                    && Memory.ofJvm(tests.settings.jvmOptions()) <= left) {
                Optional<List<Object>> conditions = conditionsOf(tests, cache);
                if (conditions.isPresent()) {
                    waiting.put(key, new Spare(cache.round, tests, conditions.get(), folder, classList(tests)));
                }
            }
            Spare spare = waiting.get(key);
            if (spare != null && kept.size() < MAX_SPARES && spare.memory <= left) {
                kept.put(key, spare);
            }
        }
        for (String key : List.copyOf(waiting.keySet())) {
            Spare spare = kept.get(key);
            // A daemon's user waits for the build's end, so its JVMs start after that.
            if (spare == null || !(ofWatch ? spare.awaitReady(cache.round.control) : spare.awaitProcess())) {
                end(key);
            }
        }
    }

    /** Call before a daemon's next build changes classes, which a JVM that is starting may be reading. */
    public synchronized void awaitReady() throws IOException, InterruptedException {
        for (String key : List.copyOf(waiting.keySet())) {
            if (!requireNonNull(waiting.get(key)).awaitReady(new RunControl(() -> {}))) {
                end(key);
            }
        }
    }

    private Optional<List<Object>> conditionsOf(PlannedTests tests, BuildCache cache) throws IOException {
        return ofWatch ? StartConditions.inWatch(tests) : StartConditions.forLastWord(tests, cache);
    }

    private boolean keepIfFitting(PlannedTests tests, BuildCache cache) throws IOException {
        Spare spare = waiting.get(keyOf(tests));
        boolean fits =
                spare != null && spare.isAlive() && conditionsOf(tests, cache).equals(Optional.of(spare.conditions));
        if (spare != null && !fits) {
            end(keyOf(tests));
        }
        return fits;
    }

    private int rankOf(String key) {
        int place = edited.indexOf(key.substring(0, key.indexOf(' ')));
        return place < 0 ? edited.size() : place;
    }

    private static String keyOf(PlannedTests tests) {
        return tests.spec.module.key + " " + tests.spec.key;
    }

    private void end(String key) throws IOException {
        Spare spare = requireNonNull(waiting.remove(key));
        spare.close();
        ending.removeIf(earlier -> !earlier.isAlive());
        ending.add(spare);
    }

    private void awaitEnds() throws InterruptedException {
        for (Spare spare : ending) {
            spare.awaitEnd(EXIT_MILLIS);
        }
        ending.clear();
    }

    /** Lets all spares end, after a change to something that a JVM may have read as it started. */
    public synchronized void discard() throws IOException {
        for (String key : List.copyOf(waiting.keySet())) {
            end(key);
        }
    }

    /** Ends all spares, and waits for that. More can be started afterwards. */
    @Override
    public synchronized void close() throws IOException {
        discard();
        try {
            awaitEnds();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
