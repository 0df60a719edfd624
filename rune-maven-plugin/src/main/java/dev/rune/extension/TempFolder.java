package dev.rune.extension;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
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

    /** A file that can't be deleted is left to the system's own cleaning, rather than failing a finished build. */
    private void delete() {
        for (File file : requireNonNullElse(path.toFile().listFiles(), new File[0])) {
            file.delete();
        }
        path.toFile().delete();
    }
}
