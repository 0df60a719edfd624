package dev.rune.provider.batch;

import static java.util.Objects.requireNonNull;

import dev.rune.option.Options;
import dev.rune.option.Schedule;
import dev.rune.provider.surefire.Reflect;
import dev.rune.provider.surefire.SurefireParameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Batches classes across Surefire's own forks. Surefire deals out only the first class of each batch, and the rest
 * reach the forks in the provider's properties.
 */
public final class ForkBatches {
    private static final String BATCH = "dev.rune.batch.";
    /** The classes' times are unknown here, so it takes many batches for the forks to end together. */
    private static final int MIN_BATCHES = 16;

    private static final int BATCHES_PER_CPU = 4;

    private ForkBatches() {}

    /** Makes the batches in Maven's JVM, and returns the first class of each for Surefire to deal out. */
    public static Iterable<Class<?>> plan(SurefireParameters surefire, Iterable<Class<?>> found) {
        if (!reusesForks()) {
            return found;
        }
        Map<String, Class<?>> classes = new LinkedHashMap<>();
        found.forEach(type -> classes.put(type.getName(), type));
        List<List<String>> groups = ClassGroups.of(new ArrayList<>(classes.keySet()), surefire.testLoader()).groups;
        boolean merges = surefire.options().get(Options.SCHEDULE) == Schedule.CLASSES;
        int most = Math.max(MIN_BATCHES, BATCHES_PER_CPU * Runtime.getRuntime().availableProcessors());
        List<Class<?>> leaders = new ArrayList<>();
        for (List<String> batch : merges ? deal(groups, most) : groups) {
            surefire.properties().put(BATCH + batch.get(0), String.join(",", batch));
            leaders.add(requireNonNull(classes.get(batch.get(0))));
        }
        return leaders;
    }

    /** Returns the classes of the batch that starts with the given class. This runs in a fork. */
    public static List<Class<?>> ledBy(Class<?> leader, SurefireParameters surefire) {
        String batch = surefire.property(BATCH + leader.getName());
        if (batch == null) {
            throw Reflect.unsupported("the batch of " + leader.getName() + " did not reach its fork", null);
        }
        List<Class<?>> classes = new ArrayList<>();
        surefire.finding(Arrays.asList(batch.split(",", -1))).scan(any -> true).forEach(classes::add);
        return classes;
    }

    /** Deals the groups out in turn, so that the classes that a run order puts first land in different batches. */
    private static List<List<String>> deal(List<List<String>> groups, int most) {
        List<List<String>> batches = new ArrayList<>();
        for (int i = 0; i < groups.size(); i++) {
            if (i < most) {
                batches.add(new ArrayList<>());
            }
            batches.get(i % most).addAll(groups.get(i));
        }
        return batches;
    }

    /** Tells from the call stack whether forks are reused, since Surefire does not pass reuseForks to a provider. */
    private static boolean reusesForks() {
        return Arrays.stream(new Throwable().getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("runSuitesForkOnceMultiple"));
    }
}
