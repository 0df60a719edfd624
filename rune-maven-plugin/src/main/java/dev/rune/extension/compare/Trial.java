package dev.rune.extension.compare;

import java.util.List;
import java.util.Map;

/** The builds with Rune under one set of options, and how they differ from stock Maven's. */
final class Trial {
    final String name;

    /** The options that a user would commit to get these builds. */
    final Map<String, String> options;

    final List<Build> builds;
    final Differences differences;

    Trial(String name, Map<String, String> options, List<Build> builds, Differences differences) {
        this.name = name;
        this.options = options;
        this.builds = builds;
        this.differences = differences;
    }

    static long fastest(List<Build> builds) {
        return builds.stream().mapToLong(build -> build.millis).min().orElseThrow();
    }

    boolean agrees() {
        return differences.real.isEmpty();
    }

    boolean alwaysAgrees() {
        return agrees() && differences.rare.isEmpty();
    }

    String verdict() {
        if (!agrees()) {
            return "DIFFERENT";
        }
        return alwaysAgrees() ? "the same" : "different once";
    }

    /** True if it always had the same results and is clearly faster. A build's time varies by nearly a tenth. */
    boolean beats(long millis) {
        return alwaysAgrees() && fastest(builds) < 0.9 * millis;
    }
}
