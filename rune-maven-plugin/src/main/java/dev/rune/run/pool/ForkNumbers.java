package dev.rune.run.pool;

import static java.util.Objects.requireNonNullElseGet;

import java.lang.reflect.Field;
import java.util.Queue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code surefire.forkNumber} unique among live JVMs. Surefire has a pool of numbers for each class loader, so
 * Failsafe, or a second version, would give out the same ones again.
 */
final class ForkNumbers {
    static final String THREAD_OF_SPARE = "rune-spare";

    private static final String POOL = "org.apache.maven.plugin.surefire.booterclient.ForkNumberBucket";

    // The numbers are static like Surefire's pools, which a daemon keeps. Between builds all of them are free.
    /** The free numbers, lowest first, so that a JVM that runs alone is number 1. */
    private static final Queue<Integer> FREE = new FreeNumbers();

    private static final AtomicInteger NEXT = new AtomicInteger(1);

    private ForkNumbers() {}

    static synchronized void share(ClassLoader surefire) {
        try {
            Object pool = field(surefire.loadClass(POOL), "INSTANCE").get(null);
            field(pool.getClass(), "qFree").set(pool, FREE);
            field(pool.getClass(), "highWaterMark").set(pool, NEXT);
        } catch (ReflectiveOperationException noSuchPool) {
            // Surefire before 2.14 has no fork numbers.
        }
    }

    /** Takes a number for a JVM that Rune starts itself. The caller must give it back. */
    static int draw() {
        return requireNonNullElseGet(FREE.poll(), NEXT::getAndIncrement);
    }

    static void giveBack(int number) {
        FREE.add(number);
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** A spare takes no number, or the JVMs that start while it waits would have other numbers than in a fresh build. */
    private static final class FreeNumbers extends PriorityBlockingQueue<Integer> {
        private static final long serialVersionUID = 1;

        @Override
        public @Nullable Integer poll() {
            return isOfSpare() ? Integer.valueOf(1) : super.poll();
        }

        @Override
        public boolean add(Integer number) {
            return isOfSpare() || super.add(number);
        }

        private static boolean isOfSpare() {
            return Thread.currentThread().getName().equals(THREAD_OF_SPARE);
        }
    }
}
