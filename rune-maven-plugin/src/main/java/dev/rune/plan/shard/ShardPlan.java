package dev.rune.plan.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.TestCase;
import dev.rune.option.Options;
import dev.rune.report.Division;
import dev.rune.spec.BuildSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Says which shard runs a class. Agents don't talk to each other, so the answer depends only on names and on the timings
 * that they share, and not on which other classes a workspace has.
 */
public final class ShardPlan {
    /** The longest shard may grow by this factor to keep executions whole, which saves JVMs and keeps cache entries. */
    private static final double TOLERANCE = 1.02;

    private static final int MAX_HALVINGS = 6;

    private final int count;

    /** The place of each top-level class, by execution and then by class. */
    private final Map<String, Map<String, Place>> places = new TreeMap<>();

    /** Only the given modules, and the executions that the build's goals reach, are balanced. */
    public ShardPlan(int count, RunTimings timings, Collection<String> modules, Predicate<String> reached) {
        this.count = count;
        List<List<Unit>> executions = new ArrayList<>();
        for (String module : new TreeSet<>(modules)) {
            timings.of(module).keySet().stream()
                    .filter(reached)
                    .forEach(execution -> executions.add(timings.units(module, execution)));
        }
        List<List<Unit>> shards = pack(executions).shards;
        for (int shard = 0; shard < count; shard++) {
            for (Unit unit : shards.get(shard)) {
                Place place = new Place(shard + 1, unit.millis);
                unit.classes.forEach(name -> places.computeIfAbsent(unit.execution, first -> new TreeMap<>())
                        .put(name, place));
            }
        }
    }

    /** Returns the plan, or empty for a build that is not a shard. */
    public static Optional<ShardPlan> of(BuildSpec build, RunTimings timings) {
        return build.options
                .get(Options.SHARD)
                .map(shard -> new ShardPlan(shard.count, timings, build.chosenModules, build.reaches));
    }

    /** Returns the shard, from 1, of a group of classes that stay together. The group may be {@link Division#WHOLE}. */
    public int shardOf(String module, String execution, List<String> group) {
        String key = RunTimings.key(module, execution);
        String ofAnyExecution = key.substring(0, key.indexOf('@') + 1);
        Map<String, Place> known = places.getOrDefault(key, places.getOrDefault(ofAnyExecution, Map.of()));
        Stream<Place> planned = group.contains(Division.WHOLE) || isUndivided(known)
                ? known.values().stream()
                : group.stream().map(TestCase::topLevel).map(known::get).filter(Objects::nonNull);
        return shardAmong(planned, key + " " + Collections.min(group));
    }

    /** Returns the shard, from 1, of a module whose executions all stay together. */
    public int shardOf(String module) {
        String prefix = RunTimings.key(module, "");
        return shardAmong(
                places.entrySet().stream()
                        .filter(execution -> execution.getKey().startsWith(prefix))
                        .flatMap(execution -> execution.getValue().values().stream()),
                module);
    }

    /** Returns a hash that is equal for two plans that give the same answers. */
    public String fingerprint() {
        StringBuilder all = new StringBuilder();
        places.forEach((execution, classes) ->
                classes.forEach((name, place) -> all.append(List.of(execution, name, place.shard, place.millis))));
        return hash(all.toString()).toString();
    }

    /** Returns the shard of the longest planned part. If no part was planned, a hash of the name chooses. */
    private int shardAmong(Stream<Place> planned, String name) {
        return planned.max(
                        Comparator.<Place>comparingLong(place -> place.millis).thenComparingInt(place -> place.shard))
                .map(place -> place.shard)
                .orElseGet(() -> 1 + Math.floorMod(hash(name).getLeastSignificantBits(), count));
    }

    /** True if all of an execution's known classes are in one shard, which a new class then joins. */
    private static boolean isUndivided(Map<String, Place> known) {
        return known.values().stream()
                        .map(place -> place.shard)
                        .distinct()
                        .limit(2)
                        .count()
                == 1;
    }

    /** Keeps whole all executions up to a size, which is the largest that the balance allows. */
    private Packing pack(List<List<Unit>> executions) {
        Packing finest = new Packing(units(executions, 0), count);
        for (int halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
            Packing coarser = new Packing(units(executions, finest.longest() >> halvings), count);
            if (coarser.longest() <= finest.longest() * TOLERANCE) {
                return coarser;
            }
        }
        return finest;
    }

    private static List<Unit> units(List<List<Unit>> executions, long wholeUpTo) {
        List<Unit> all = new ArrayList<>();
        for (List<Unit> units : executions) {
            if (units.stream().mapToLong(unit -> unit.millis).sum() <= wholeUpTo) {
                units.stream().reduce(Unit::with).ifPresent(all::add);
            } else {
                all.addAll(units);
            }
        }
        return all;
    }

    private static UUID hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    private static final class Place {
        private final int shard;
        private final long millis;

        Place(int shard, long millis) {
            this.shard = shard;
            this.millis = millis;
        }
    }
}
