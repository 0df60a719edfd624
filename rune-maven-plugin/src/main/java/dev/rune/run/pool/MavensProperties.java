package dev.rune.run.pool;

import java.util.Properties;

/**
 * Keeps the system properties of Maven's JVM through calls of Surefire. Each call ends by putting back a copy from its
 * start, which would undo what goals beside it have set.
 */
final class MavensProperties {
    private Properties original = System.getProperties();
    private int calls;

    /** Saves the properties unless another call is running, as they may then be a copy that a call has put back. */
    synchronized void callBegins() {
        if (calls++ == 0) {
            original = System.getProperties();
        }
    }

    synchronized void callEnded() {
        calls--;
        System.setProperties(original);
    }
}
