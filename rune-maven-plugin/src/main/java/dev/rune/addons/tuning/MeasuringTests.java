package dev.rune.addons.tuning;

import dev.rune.session.Warmth;
import dev.rune.tuning.Measurements;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the tests of a build whose verdict could depend on when code is optimised. A build reads each folder once. */
public final class MeasuringTests {
    /** With more tests than this, the framework's own code is worth optimising long before it would prove hot. */
    private static final int MAX_TUNED_TESTS = 20_000;

    private final Warmth warmth;
    private final Map<Path, Measurements> ofTests = new HashMap<>();
    private final Map<Path, Boolean> countsAllocation = new HashMap<>();

    public MeasuringTests(Warmth warmth) {
        this.warmth = warmth;
    }

    /**
     * Returns the classes that must run untuned, or empty if the whole JVM must. A benchmark among the tests needs all
     * code at its usual speed, also what earlier classes have run.
     *
     * @param helpers the other classes of the reactor that the tests can use
     */
    public synchronized Optional<Set<String>> timedClasses(Path testClasses, List<Path> helpers) throws IOException {
        Measurements own = ofTests.get(testClasses);
        if (own == null) {
            own = warmth.measurements(testClasses);
            ofTests.put(testClasses, own);
        }
        if (own.ofAllocation() || own.ofSpeed() || own.declaredTests > MAX_TUNED_TESTS) {
            return Optional.empty();
        }
        for (Path folder : helpers) {
            if (!countsAllocation.containsKey(folder)) {
                countsAllocation.put(folder, Measurements.anyOfAllocationIn(folder));
            }
            if (countsAllocation.get(folder)) {
                return Optional.empty();
            }
        }
        return Optional.of(own.timedClasses);
    }
}
