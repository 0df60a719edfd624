package dev.rune.cache.store;

import java.nio.file.Path;

/** A shared cache's server. Its calls never throw, so a failed call loses only the file that it was for. */
public interface Server {
    /** Downloads a file, and returns false if the server has none or the request fails. */
    boolean get(String name, Path target);

    /** Uploads a file, and returns false if the server did not accept it. */
    boolean put(String name, Path source);

    /** Reports that a downloaded file did not match its hash. */
    void sentDamaged(String name);
}
