package dev.rune.extension;

import dev.rune.report.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A private folder for one build. It goes when the build or the JVM ends. It is in Rune's home where it can be, out of
 * the reach of {@code clean} and of tests that empty the system's temporary folder.
 */
final class TempFolder implements AutoCloseable {
    /** No system cleans Rune's home, and a machine that is switched off leaves its build's folder there. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

    private final Path path;
    private final Thread onShutdown = new Thread(() -> delete(path()), "rune-cleanup");

    TempFolder(Path home, Path project) throws IOException {
        // Goals and tests that look at all of the project's files must not find Rune's.
        Path inHome = home.startsWith(project) ? null : createIn(home.resolve("tmp"));
        path = inHome != null ? inHome : Files.createTempDirectory("rune-");
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    private static @Nullable Path createIn(Path parent) {
        try (DirectoryStream<Path> others = Files.newDirectoryStream(Files.createDirectories(parent), "rune-*")) {
            long oldest = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
            for (Path other : others) {
                if (other.toFile().lastModified() < oldest) {
                    delete(other);
                }
            }
            return Files.createTempDirectory(parent, "rune-");
        } catch (IOException unwritable) {
            return null;
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        delete(path);
        try {
            Runtime.getRuntime().removeShutdownHook(onShutdown);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, or has run.
        }
    }

    private static void delete(Path folder) {
        try {
            Folders.remove(folder);
        } catch (IOException | UncheckedIOException undeletable) {
            // It is left for a later cleaning, rather than failing a sound build.
        }
    }
}
