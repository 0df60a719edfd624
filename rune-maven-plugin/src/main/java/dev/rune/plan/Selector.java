package dev.rune.plan;

import dev.rune.spec.TestSpec;
import java.util.Optional;

/** A way to choose tests. One is made for each round, and changes nothing but the {@link Choice} that it is given. */
public interface Selector {
    /** False if the build's options don't ask for this selector. The planner then calls none of its other methods. */
    boolean isOn();

    /** Leaves out some of an execution's tests, after the selectors that are registered before it. */
    void narrow(TestSpec spec, Choice choice);

    /** Says why none of an execution's tests run, where that can be told without reading its classes. */
    default Optional<String> skips(TestSpec spec) {
        return Optional.empty();
    }

    default boolean readsClasses() {
        return true;
    }

    /** True if a run under this selector says nothing of the tests left out, so that history must keep them. */
    default boolean isPartial() {
        return true;
    }

    /** False if the chosen tests must not be spread over JVMs in batches. */
    default boolean allowsBatches() {
        return true;
    }
}
