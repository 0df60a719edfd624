package dev.rune.wire;

import java.util.List;
import java.util.Map;

/** What a test JVM says of itself when it connects. */
public final class JvmIdentity {
    private final int forkNumber;
    private final long pid;
    private final Map<String, String> systemProperties;
    private final List<String> candidates;

    public JvmIdentity(int forkNumber, long pid, Map<String, String> systemProperties, List<String> candidates) {
        this.forkNumber = forkNumber;
        this.pid = pid;
        this.systemProperties = systemProperties;
        this.candidates = candidates;
    }

    public int forkNumber() {
        return forkNumber;
    }

    public long pid() {
        return pid;
    }

    public Map<String, String> systemProperties() {
        return systemProperties;
    }

    /** The module's classes that match Surefire's includes. Not all need have tests. */
    public List<String> candidates() {
        return candidates;
    }
}
