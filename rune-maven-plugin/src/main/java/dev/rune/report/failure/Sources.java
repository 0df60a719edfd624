package dev.rune.report.failure;

import java.util.Optional;

/** The project's sources, as the tests of one module can reach them. */
public interface Sources {
    Sources NONE = (path, line) -> Optional.empty();

    /** Takes a path below a source root, as in {@code shop/Cart.java}. Returns empty for a library's file. */
    Optional<Place> find(String path, int line);
}
