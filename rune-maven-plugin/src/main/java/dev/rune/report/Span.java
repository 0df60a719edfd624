package dev.rune.report;

/** A stretch of a build in which one goal or one test JVM ran. Times are milliseconds on {@code Activities.now}. */
public final class Span {
    /** What ran. */
    public enum Kind {
        GOAL,
        JVM
    }

    public final Kind kind;
    public final String module;
    /** The span's name. A goal is named as {@code rune.safeGoals} takes it. */
    public final String name;

    public final long start;
    public final long end;
    /** How long the goal waited for tests, and so kept all that follows it from overlapping them. */
    public final long heldBack;

    public Span(Kind kind, String module, String name, long start, long end, long heldBack) {
        this.kind = kind;
        this.module = module;
        this.name = name;
        this.start = start;
        this.end = end;
        this.heldBack = heldBack;
    }

    public long millis() {
        return end - start;
    }
}
