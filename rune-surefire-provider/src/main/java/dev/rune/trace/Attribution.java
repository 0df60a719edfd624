package dev.rune.trace;

import dev.rune.trace.use.Usage;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whom each use counts for. Time is cut into stretches, wherever a test, a class or an initialiser starts or
 * ends. A use counts for all that is running in its stretch, so under parallel tests it counts for several classes.
 *
 * <p>Its lock is taken in the middle of class loading, so no code that could load a class runs under it.
 */
final class Attribution {
    private final Usage usage;

    /** The probes skip a use while its flag is set, so that a hot method costs one look at this array. */
    private final boolean[] seen;

    private final BitSet stretch = new BitSet();
    private final BitSet sinceLastEvent = new BitSet();
    private final BitSet outsideTests = new BitSet();

    /** These two map the ids of what is running to its test class. */
    private final Map<String, String> steps = new HashMap<>();

    private final Map<String, String> tests = new HashMap<>();
    private final Map<String, Thread> initialising = new HashMap<>();
    private @Nullable String lastClass;

    Attribution(Usage usage, boolean[] seen) {
        this.usage = usage;
        this.seen = seen;
    }

    synchronized void used(int use) {
        stretch.set(use);
        seen[use] = true;
    }

    /** Counts a use for every later class too, as a library may keep what it has read. */
    synchronized void usedForGood(int use) {
        used(use);
        outsideTests.set(use);
    }

    /** Counts the loading of a class, except while tests are being discovered, which loads all their classes. */
    synchronized void loaded(int use) {
        if (!steps.isEmpty() || !tests.isEmpty()) {
            used(use);
        }
    }

    synchronized void started(boolean isTest, String id, String testClass) {
        cutAtEvent(testClass);
        (isTest ? tests : steps).put(id, testClass);
    }

    synchronized void finished(boolean isTest, String id, String testClass) {
        cutAtEvent(testClass);
        (isTest ? tests : steps).remove(id);
    }

    synchronized void initialiserStarted(String className) {
        cut();
        initialising.put(className, Thread.currentThread());
    }

    synchronized void initialiserEnded(String className) {
        cut();
        initialising.remove(className);
    }

    /** Takes all that the running test has done so far for the making of the object, as in a lazy singleton. */
    synchronized void storedInStaticField(int mark, String className) {
        BitSet initialiser = setOf(usage.initialisers, className);
        initialiser.or(sinceLastEvent);
        initialiser.or(stretch);
        used(mark);
    }

    synchronized void cut() {
        if (stretch.isEmpty()) {
            return;
        }
        for (String className : initialising.keySet()) {
            setOf(usage.initialisers, className).or(stretch);
        }
        Set<String> running = new HashSet<>(steps.values());
        running.addAll(tests.values());
        for (String testClass : running) {
            setOf(usage.own, testClass).or(stretch);
        }
        if (initialising.isEmpty() && (running.isEmpty() || !tests.values().containsAll(running))) {
            outsideTests.or(stretch);
            if (lastClass == null) {
                usage.beforeTests.or(stretch);
            } else if (running.isEmpty()) {
                // Some frameworks tear a class down after its last event.
                setOf(usage.inherited, lastClass).or(stretch);
            }
        }
        sinceLastEvent.or(stretch);
        for (int use = stretch.nextSetBit(0); use >= 0; use = stretch.nextSetBit(use + 1)) {
            seen[use] = false;
        }
        stretch.clear();
    }

    private void cutAtEvent(String testClass) {
        // An initialiser that threw has no end. It is over if its thread is dead, or is back in the test framework.
        boolean anyOver = false;
        for (Thread thread : initialising.values()) {
            anyOver |= isOver(thread);
        }
        cut();
        if (anyOver) {
            outsideTests.or(sinceLastEvent);
            for (Iterator<Thread> threads = initialising.values().iterator(); threads.hasNext(); ) {
                if (isOver(threads.next())) {
                    threads.remove();
                }
            }
        }
        sinceLastEvent.clear();
        lastClass = testClass;
        setOf(usage.own, testClass);
        setOf(usage.inherited, testClass).or(outsideTests);
    }

    private static boolean isOver(Thread initialiser) {
        return initialiser.equals(Thread.currentThread()) || !initialiser.isAlive();
    }

    private static BitSet setOf(Map<String, BitSet> sets, String name) {
        BitSet set = sets.get(name);
        if (set == null) {
            set = new BitSet();
            sets.put(name, set);
        }
        return set;
    }
}
