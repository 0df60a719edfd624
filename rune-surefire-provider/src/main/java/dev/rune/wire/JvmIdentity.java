package dev.rune.wire;

import java.util.List;
import java.util.Map;

/** What a test JVM says of itself when it connects. */
public final class JvmIdentity {
    public final int forkNumber;
    public final long pid;
    public final Map<String, String> systemProperties;
    /** These are the module's classes that match Surefire's includes. Some of them may have no tests. */
    public final List<String> candidates;

    public JvmIdentity(int forkNumber, long pid, Map<String, String> systemProperties, List<String> candidates) {
        this.forkNumber = forkNumber;
        this.pid = pid;
        this.systemProperties = systemProperties;
        this.candidates = candidates;
    }
}
