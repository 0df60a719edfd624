package dev.rune.plan.shard;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Spreads units over shards so that the longest shard is short. The same units in the same order give the same result. */
final class Packing {
    /** The packing stops within this factor of the best possible, since the noise in the times outweighs the rest. */
    private static final double CLOSE_ENOUGH = 1.005;

    private static final int MAX_EXCHANGES = 2000;

    final List<List<Unit>> shards = new ArrayList<>();
    private final long[] loads;

    /** Deals the longest first, and then exchanges units for as long as that helps. */
    Packing(List<Unit> units, int count) {
        loads = new long[count];
        IntStream.range(0, count).forEach(shard -> shards.add(new ArrayList<>()));
        List<Unit> longestFirst = new ArrayList<>(units);
        longestFirst.sort(comparingLong(unit -> -unit.millis));
        longestFirst.forEach(unit -> put(unit, extreme(-1)));
        double least = Math.max(
                LongStream.of(loads).sum() / (double) count, units.isEmpty() ? 0 : (double) longestFirst.get(0).millis);
        int exchanges = 0;
        while (longest() > least * CLOSE_ENOUGH && exchanges < MAX_EXCHANGES && shortenLongest()) {
            exchanges++;
        }
    }

    long longest() {
        return loads[extreme(1)];
    }

    /** Moves a unit out of the longest shard, perhaps in exchange for a shorter one. Returns false if none helps. */
    private boolean shortenLongest() {
        int from = extreme(1);
        long best = loads[from];
        Runnable exchange = null;
        for (int shard = 0; shard < loads.length; shard++) {
            int to = shard;
            List<Unit> offers = new ArrayList<>(shards.get(to));
            offers.add(new Unit("", List.of(), 0));
            for (Unit out : shards.get(from)) {
                for (Unit in : offers) {
                    long moved = out.millis - in.millis;
                    long longer = Math.max(loads[from] - moved, loads[to] + moved);
                    if (longer < best) {
                        best = longer;
                        exchange = () -> {
                            move(out, from, to);
                            move(in, to, from);
                        };
                    }
                }
            }
        }
        if (exchange != null) {
            exchange.run();
        }
        return exchange != null;
    }

    private void move(Unit unit, int from, int to) {
        if (shards.get(from).remove(unit)) {
            loads[from] -= unit.millis;
            put(unit, to);
        }
    }

    private void put(Unit unit, int shard) {
        shards.get(shard).add(unit);
        loads[shard] += unit.millis;
    }

    /** Returns the index of the longest shard for a sign of 1, and of the shortest for -1. The first wins a tie. */
    private int extreme(int sign) {
        int found = 0;
        for (int shard = 1; shard < loads.length; shard++) {
            found = sign * loads[shard] > sign * loads[found] ? shard : found;
        }
        return found;
    }
}
