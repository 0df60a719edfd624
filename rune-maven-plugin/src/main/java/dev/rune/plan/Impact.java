package dev.rune.plan;

import java.util.List;
import java.util.Map;

/** What has changed for each of an execution's test classes since it last passed. */
public final class Impact {
    /** This name stands for the tests of no class that Surefire finds, such as Cucumber's or those that a factory makes. */
    public static final String CLASSLESS = "";

    /** Why the changes can't be judged, or else empty. */
    final String obstacle;

    /** The top-level classes that have a record. */
    public final Map<String, OfClass> recorded;

    private Impact(String obstacle, Map<String, OfClass> recorded) {
        this.obstacle = obstacle;
        this.recorded = recorded;
    }

    public static Impact of(Map<String, OfClass> recorded) {
        return new Impact("", recorded);
    }

    /** The reason completes "runs in full: ". */
    public static Impact unjudged(String why) {
        return new Impact(why, Map.of());
    }

    /** The impact on one test class. */
    public static final class OfClass {
        public final List<String> changes;
        final boolean isNear;
        final long millis;

        /**
         * @param changes a clause for each change, the most telling first
         * @param isNear true if the class itself has changed, or one that it is named after
         * @param millis how long the class took
         */
        public OfClass(List<String> changes, boolean isNear, long millis) {
            this.changes = changes;
            this.isNear = isNear;
            this.millis = millis;
        }
    }
}
