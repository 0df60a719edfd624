package dev.rune.dispatch;

/** A stretch of a build in which one goal or one test JVM ran. Times are milliseconds on {@code Activities.now}. */
public final class Span {
    /** What ran. */
    public enum Kind {
        GOAL,
        JVM
    }

    private final Kind kind;
    private final String module;
    private final String name;
    private final long start;
    private final long end;
    private final long heldBack;

    public Span(Kind kind, String module, String name, long start, long end, long heldBack) {
        this.kind = kind;
        this.module = module;
        this.name = name;
        this.start = start;
        this.end = end;
        this.heldBack = heldBack;
    }

    public Kind kind() {
        return kind;
    }

    public String module() {
        return module;
    }

    /** For a goal, as {@code rune.safeGoals} takes it. */
    public String name() {
        return name;
    }

    public long start() {
        return start;
    }

    public long end() {
        return end;
    }

    public long millis() {
        return end - start;
    }

    /** How long the goal waited for tests, and so kept all that follows it from overlapping them. */
    public long heldBack() {
        return heldBack;
    }
}
