package dev.rune.cache;

import java.nio.file.Path;

/** A shared cache's server. Its calls never throw: one that fails costs only its own file. */
public interface Server {
    /** Returns false if there is no such file. */
    boolean get(String name, Path target);

    /** Returns false if it was not taken. */
    boolean put(String name, Path source);

    /** Told of a file that is not what its name says. */
    void sentDamaged(String name);
}
