package dev.rune.run.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.rune.cache.store.Hashes;
import dev.rune.inputs.Recording;
import dev.rune.jvm.process.Memory;
import dev.rune.kinds.PlannedTests;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The JVMs that a watch has started ahead. Those of the modules that were edited last are kept, as far as memory allows. */
public final class Spares implements Closeable {
    /** Even a JVM that waits wakes now and then, so more would be noticed on an idle machine. */
    private static final int MAX_SPARES = 3;

    private static final long EXIT_MILLIS = 2000;

    private final Path folder;
    private final long memory = Memory.forTestJvms() / 2;
    private final Map<String, Spare> waiting = new HashMap<>();
    private final Map<String, PlannedTests> planned = new LinkedHashMap<>();

    /** The keys of the modules that have been edited, the latest first. */
    private final List<String> edited = new ArrayList<>();

    public Spares(Path watchFolder) {
        folder = watchFolder;
    }

    public synchronized void edited(String module) {
        edited.remove(module);
        edited.add(0, module);
    }

    /** Notes an execution that a spare could be started for when its build ends. */
    public synchronized void planned(PlannedTests tests) {
        if (Recording.of(tests.attachments).isPresent() && !tests.spec.is(TestSpec.Trait.WITHOUT_CLASSES)) {
            planned.put(keyOf(tests), tests);
        }
    }

    /** Returns the file in which an execution's JVMs list the classes that they load. */
    synchronized Path classList(PlannedTests tests) throws IOException {
        Path list = folder.resolve("loaded-" + Hashes.of(keyOf(tests)));
        return Files.exists(list) ? list : Files.createFile(list);
    }

    /** Returns the execution's spare, if it has one that is as good as a new JVM. The caller must close it. */
    synchronized Optional<Spare> take(PlannedTests tests) throws IOException {
        // One JVM can't stand in for several, nor for one with a class each.
        boolean needsOne =
                !tests.settings.isSplit() || tests.plan.chosenClasses().size() == 1;
        return needsOne && keepIfFitting(tests) ? Optional.of(waiting.remove(keyOf(tests))) : Optional.empty();
    }

    /** Starts the spares that are missing. Call at the end of a build, when no goal changes classes. */
    synchronized void replenish(Round round) throws IOException, InterruptedException {
        Map<String, PlannedTests> candidates = new LinkedHashMap<>(planned);
        planned.clear();
        if (round.control.stop() != null) {
            return;
        }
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
                    && !keepIfFitting(tests)
                    && Memory.ofJvm(tests.settings.jvmOptions()) <= left) {
                Optional<List<Object>> conditions = StartConditions.of(tests);
                if (conditions.isPresent()) {
                    waiting.put(key, new Spare(round, tests, conditions.get(), folder, classList(tests)));
                }
            }
            Spare spare = waiting.get(key);
            if (spare != null && kept.size() < MAX_SPARES && spare.memory <= left) {
                kept.put(key, spare);
            }
        }
        for (String key : List.copyOf(waiting.keySet())) {
            if (!kept.containsKey(key) || !kept.get(key).awaitReady(round.control)) {
                requireNonNull(waiting.remove(key)).close();
            }
        }
    }

    private boolean keepIfFitting(PlannedTests tests) throws IOException {
        Spare spare = waiting.get(keyOf(tests));
        boolean fits =
                spare != null && spare.isAlive() && StartConditions.of(tests).equals(Optional.of(spare.conditions));
        if (spare != null && !fits) {
            waiting.remove(keyOf(tests));
            spare.close();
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

    /** Lets all spares end, after a change to something that a JVM may have read as it started. */
    public synchronized void discard() throws IOException {
        for (Spare spare : waiting.values()) {
            spare.close();
        }
        waiting.clear();
    }

    @Override
    public synchronized void close() throws IOException {
        List<Spare> ending = List.copyOf(waiting.values());
        discard();
        try {
            for (Spare spare : ending) {
                spare.awaitEnd(EXIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
