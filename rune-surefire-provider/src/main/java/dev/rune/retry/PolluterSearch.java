package dev.rune.retry;

import static java.util.Collections.emptyList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds the fewest tests that make a victim fail, among those that ran before it. */
public final class PolluterSearch<T> {
    /** Runs the suspects and then the victim in a fresh JVM. */
    public interface Replayer<T> {
        /** Returns whether the victim failed, or empty if it gave no result or time is up. */
        Optional<Boolean> failsAfter(List<T> suspects);
    }

    private final Replayer<T> replayer;
    private boolean undecided;

    private PolluterSearch(Replayer<T> replayer) {
        this.replayer = replayer;
    }

    /** Returns the polluters, or none unless the victim fails twice after them and passes twice alone. */
    public static <T> List<T> among(List<T> earlier, Replayer<T> replayer) {
        PolluterSearch<T> search = new PolluterSearch<>(replayer);
        if (earlier.isEmpty() || !search.failsAfter(earlier)) {
            return emptyList();
        }
        List<T> least = search.narrow(earlier);
        // The order fail, pass, pass, fail rules out a test that merely fails on every other run.
        boolean confirmed = search.failsAfter(least)
                && !search.failsAfter(emptyList())
                && !search.failsAfter(emptyList())
                && search.failsAfter(least);
        return confirmed && !search.undecided ? least : emptyList();
    }

    private List<T> narrow(List<T> suspects) {
        if (suspects.size() == 1 || undecided) {
            return suspects;
        }
        int middle = suspects.size() / 2;
        for (List<T> half : Arrays.asList(suspects.subList(middle, suspects.size()), suspects.subList(0, middle))) {
            if (failsAfter(half)) {
                return narrow(half);
            }
        }
        // Neither half fails the victim alone, so the suspects are dropped one at a time.
        List<T> needed = new ArrayList<>(suspects);
        for (int i = needed.size() - 1; i >= 0 && needed.size() > 2; i--) {
            T dropped = needed.remove(i);
            if (!failsAfter(needed)) {
                needed.add(i, dropped);
            }
        }
        return needed;
    }

    private boolean failsAfter(List<T> suspects) {
        Optional<Boolean> failed = undecided ? Optional.empty() : replayer.failsAfter(suspects);
        undecided |= !failed.isPresent();
        return failed.orElse(false);
    }
}
