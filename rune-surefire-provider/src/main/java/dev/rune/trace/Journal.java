package dev.rune.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One JVM's accesses, each kept once. */
final class Journal {
    private static final int MAX_ACCESSES = 100_000;

    private final Map<Access.Kind, Map<String, Access>> accesses = new EnumMap<>(Access.Kind.class);
    private final AtomicInteger size = new AtomicInteger();
    private volatile @Nullable Object fault;
    private long lastTime;

    /** This is null unless the JVM also records which test class uses what. */
    volatile @Nullable Uses uses;

    /** This is null unless a watch wants to hear of writes. */
    volatile @Nullable OutputStream announcements;

    Journal() {
        for (Access.Kind kind : Access.Kind.values()) {
            accesses.put(kind, new ConcurrentHashMap<>());
        }
    }

    boolean has(Access.Kind kind, String subject) {
        return of(kind).containsKey(subject);
    }

    /** Returns true if the access has been made before, and then notes it again for the tests that are running. */
    boolean repeats(Access.Kind kind, String subject) {
        boolean known = has(kind, subject);
        if (known) {
            tellUses(kind, subject);
        }
        return known;
    }

    void lookedForClass(String path) {
        Uses listener = uses;
        if (listener != null) {
            listener.lookedFor(path);
        }
    }

    void add(Access.Kind kind, String subject, String detail) {
        tellUses(kind, subject);
        if (has(kind, subject)) {
            return;
        }
        if (size.incrementAndGet() > MAX_ACCESSES) {
            broken("a JVM used more than " + MAX_ACCESSES + " files and settings");
        } else {
            of(kind).putIfAbsent(subject, new Access(kind, subject, detail, nextTime()));
            announce(kind, subject);
        }
    }

    private void announce(Access.Kind kind, String subject) {
        OutputStream out = announcements;
        boolean writes = kind.changesFile() && kind != Access.Kind.ENSURE && kind != Access.Kind.TOUCH;
        if (out != null && (writes || subject.startsWith("process:") || subject.startsWith("native:"))) {
            try {
                out.write(subject.concat("\0").getBytes(UTF_8));
            } catch (IOException e) {
                broken(e);
            }
        }
    }

    private void tellUses(Access.Kind kind, String subject) {
        Uses listener = uses;
        if (listener != null) {
            listener.accessed(kind, subject);
        }
    }

    private synchronized long nextTime() {
        lastTime = Math.max(lastTime + 1, System.currentTimeMillis() * 1000);
        return lastTime;
    }

    /** Marks the record as incomplete. This allocates nothing, because the heap or the stack may be full. */
    void broken(Object why) {
        fault = why;
    }

    boolean isBroken() {
        return fault != null;
    }

    byte[] encode() throws IOException {
        List<Access> all = new ArrayList<>();
        Object why = fault;
        if (why != null) {
            all.add(new Access(Access.Kind.BROKEN, why.toString(), "", 0));
        }
        for (Map<String, Access> ofKind : accesses.values()) {
            all.addAll(ofKind.values());
        }
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        record.write(Access.encode(all));
        Uses listener = uses;
        if (listener != null) {
            listener.write(new DataOutputStream(record));
        }
        return record.toByteArray();
    }

    private Map<String, Access> of(Access.Kind kind) {
        return requireNonNull(accesses.get(kind));
    }
}
