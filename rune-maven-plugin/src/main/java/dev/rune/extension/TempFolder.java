package dev.rune.extension;

import dev.rune.report.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private folder for one build, out of the reach of {@code clean}. It goes when the build or the JVM ends. */
final class TempFolder implements AutoCloseable {
    private final Path path = Files.createTempDirectory("rune-");
    private final Thread onShutdown = new Thread(this::delete, "rune-cleanup");

    TempFolder() throws IOException {
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        delete();
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, or has run.
        }
    }

    private void delete() {
        try {
            Folders.remove(path);
        } catch (IOException | UncheckedIOException undeletable) {
            // It is left to the system's own cleaning, rather than failing a finished build.
        }
    }
}
