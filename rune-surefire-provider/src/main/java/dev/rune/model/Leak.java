package dev.rune.model;

/** A thread or process that a class left running. */
public final class Leak {
    private final String className;
    private final String description;

    public Leak(String className, String description) {
        this.className = className;
        this.description = description;
    }

    /** Empty if the class is not known. */
    public String className() {
        return className;
    }

    /** Completes "left", as in {@code the thread "poller"}. */
    public String description() {
        return description;
    }
}
