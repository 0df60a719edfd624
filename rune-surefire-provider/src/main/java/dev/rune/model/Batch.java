package dev.rune.model;

import java.util.Collections;
import java.util.List;

/** Work for a test JVM. Each batch is one request to the test framework. */
public final class Batch {
    /** How the names of a batch are to be read. */
    public enum Kind {
        /** No names: whatever Surefire gave this JVM. */
        ASSIGNED,
        CLASSES,
        /** The JUnit Platform's unique ids, down to one parameter row. */
        TEST_IDS
    }

    public static final Batch ASSIGNED = new Batch(Kind.ASSIGNED, Collections.emptyList());

    private final Kind kind;
    private final List<String> names;

    public Batch(Kind kind, List<String> names) {
        this.kind = kind;
        this.names = names;
    }

    public Kind kind() {
        return kind;
    }

    public List<String> names() {
        return names;
    }
}
