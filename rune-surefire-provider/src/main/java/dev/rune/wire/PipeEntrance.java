package dev.rune.wire;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Connects each JVM through a pair of named pipes. A socket would make the JDK read its network and security settings,
 * which it does only once, before the first test could set them.
 *
 * <p>One pair is on offer at a time, and a JVM claims it by deleting the offer's file.
 */
final class PipeEntrance implements Entrance {
    private static final String OFFER = ".offer";
    private static final String TO_MAVEN = ".up";
    private static final String TO_JVM = ".down";
    private static final long POLL_NANOS = 2_000_000;
    private static final int MAX_POLLS = 30_000;

    private final Path folder;
    private int pair;

    /** Opening a pipe blocks until its other end is open, so these channels hold pipes open for reading and writing. */
    private @Nullable FileChannel heldToJvm;

    private @Nullable FileChannel heldToMaven;

    private PipeEntrance(Path folder) {
        this.folder = folder;
    }

    /** Returns null if pipes can't be made in the folder. */
    static @Nullable PipeEntrance open(Path folder) throws IOException {
        PipeEntrance entrance = new PipeEntrance(Files.createTempDirectory(folder, "pipes"));
        try {
            entrance.offer();
            return entrance;
        } catch (IOException unsupported) {
            return null;
        }
    }

    static Line enter(String address) throws IOException {
        for (int poll = 0; poll < MAX_POLLS; poll++) {
            String[] names = new File(address).list();
            if (names == null) {
                break;
            }
            for (String name : names) {
                if (name.endsWith(OFFER) && new File(address, name).delete()) {
                    InputStream in = new FileInputStream(new File(address, name.replace(OFFER, TO_JVM)));
                    return new Line(in, new FileOutputStream(new File(address, name.replace(OFFER, TO_MAVEN))));
                }
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        throw new IOException("Maven offers no pipe in " + address);
    }

    @Override
    public String address() {
        return folder.toAbsolutePath().toString();
    }

    @Override
    public Line accept() throws IOException {
        Path toMaven = offer();
        // A channel is used because closing it ends a read that is waiting.
        FileChannel in = FileChannel.open(toMaven, StandardOpenOption.READ);
        synchronized (this) {
            try (FileChannel held = heldToJvm;
                    FileChannel closer = heldToMaven) {
                heldToJvm = null;
                if (closer != null || held == null) {
                    in.close();
                    throw new ClosedChannelException();
                }
                return new Line(streamOf(in), new FileOutputStream(file(TO_JVM).toFile()));
            } finally {
                Files.deleteIfExists(toMaven);
                Files.deleteIfExists(file(TO_JVM));
                Files.deleteIfExists(file(OFFER));
            }
        }
    }

    /** Makes the waiting or the next {@link #accept} throw, and that call then frees the remaining pipes. */
    @Override
    public synchronized void close() throws IOException {
        if (heldToMaven == null) {
            heldToMaven = hold(offer());
        }
    }

    /** Makes the next pair unless one is on offer, and returns its pipe to Maven. */
    private synchronized Path offer() throws IOException {
        if (heldToJvm == null) {
            pair++;
            Process mkfifo = new ProcessBuilder("mkfifo", pair + TO_MAVEN, pair + TO_JVM)
                    .directory(folder.toFile())
                    .start();
            try {
                if (mkfifo.waitFor() != 0) {
                    throw new IOException("mkfifo cannot make pipes in " + folder);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IOException("Interrupted while making pipes", e);
            } finally {
                mkfifo.destroy();
            }
            heldToJvm = hold(file(TO_JVM));
            Files.createFile(file(OFFER));
        }
        return file(TO_MAVEN);
    }

    private Path file(String suffix) {
        return folder.resolve(pair + suffix);
    }

    private static FileChannel hold(Path pipe) throws IOException {
        return FileChannel.open(pipe, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    /** Overrides available(), because the JDK's stream asks the channel for its position, which a pipe does not have. */
    private static InputStream streamOf(FileChannel pipe) {
        return new FilterInputStream(Channels.newInputStream(pipe)) {
            @Override
            public int available() {
                return 0;
            }
        };
    }
}
