package dev.rune.extension.watch.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The paths that traced test JVMs are changing. A JVM adds each to a file before it touches it. */
public final class TestWrites {
    public final Path file;
    private final Set<Path> paths = new HashSet<>();
    private long read;
    private boolean anyProcess;

    public TestWrites(Path file) {
        this.file = file;
    }

    void clear() throws IOException {
        Files.write(file, new byte[0]);
        paths.clear();
        read = 0;
        anyProcess = false;
    }

    /** Reads what the JVMs have added. */
    void update() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] added = in.skip(read) == read ? in.readAllBytes() : new byte[0];
            int start = 0;
            for (int end = 0; end < added.length; end++) {
                if (added[end] == 0) {
                    add(new String(added, start, end - start, UTF_8));
                    start = end + 1;
                }
            }
            read += start;
        }
    }

    private void add(String subject) {
        if (!subject.startsWith("/")) {
            anyProcess = true;
            return;
        }
        try {
            paths.add(Path.of(subject).normalize());
        } catch (InvalidPathException unwatchable) {
            // Maven's JVM can't name this file, so it sees no change of it either.
        }
    }

    /** True also for a file in a folder that a test has made, moved or removed. */
    boolean has(Path path) {
        return Layout.innermost(paths, path).isPresent();
    }

    boolean anyClassIn(Path folder) {
        return paths.stream()
                .anyMatch(path -> path.startsWith(folder) && path.toString().endsWith(".class"));
    }

    /** True if a test has started a process or loaded native code, whose writes are not known. */
    boolean anyProcess() {
        return anyProcess;
    }
}
