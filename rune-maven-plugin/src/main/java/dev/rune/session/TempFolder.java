package dev.rune.session;

import dev.rune.report.files.Folders;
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
public final class TempFolder implements AutoCloseable {
    /** A folder this old is deleted. A machine that is switched off leaves one behind, and no system cleans Rune's home. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

    public final Path path;
    private final Thread onShutdown;
    private volatile Runnable lastUse = () -> {};

    public TempFolder(Path home, Path project) throws IOException {
        this(create(home, project));
    }

    private TempFolder(Path path) {
        this.path = path;
        onShutdown = new Thread(
                () -> {
                    lastUse.run();
                    delete(path);
                },
                "rune-cleanup");
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    /** Returns a new folder inside another temporary one. */
    public static TempFolder in(Path parent) throws IOException {
        return new TempFolder(Files.createTempDirectory(parent, "rune-"));
    }

    /** Has some work done first if the JVM ends while the folder is in use. */
    public void beforeRemoval(Runnable work) {
        lastUse = work;
    }

    private static Path create(Path home, Path project) throws IOException {
        // A home inside the project is not used, as goals and tests that scan the project would find Rune's files.
        Path inHome = home.startsWith(project) ? null : createIn(home.resolve("tmp"));
        return inHome != null ? inHome : Files.createTempDirectory("rune-");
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
            // The folder is left for a later cleaning, rather than failing a sound build.
        }
    }
}
