package dev.rune.model;

/** A thread or process that a class left running. */
public final class Leak {
    /** The class's name is empty if the class is not known. */
    public final String className;
    /** The description follows the word "left" in a message, as in {@code the thread "poller"}. */
    public final String description;

    public Leak(String className, String description) {
        this.className = className;
        this.description = description;
    }
}
