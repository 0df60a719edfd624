package dev.rune.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rune.agent.Tracing;
import dev.rune.cache.Uncacheable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Asks one execution's JVMs to record what they read, and collects their records. */
final class Recording {
    private final Path tempFolder;
    private final AtomicInteger jvms = new AtomicInteger();
    private volatile @Nullable Path folder;

    Recording(Path tempFolder) {
        this.tempFolder = tempFolder;
    }

    /** Takes the class path elements whose listing is in the key. */
    void start(List<String> listed) throws IOException {
        Path created = Files.createTempDirectory(tempFolder, "records");
        Files.write(created.resolve(Tracing.LISTED_FILE), listed, UTF_8);
        folder = created;
    }

    /** The request is a file and no option, since Surefire tells executions apart by their options. */
    void offerBeside(Path ticket) throws IOException {
        Path link = Path.of(ticket + Tracing.FOLDER_SUFFIX);
        Files.deleteIfExists(link);
        if (folder != null) {
            Files.createSymbolicLink(link, folder);
        }
    }

    void jvmStarted() {
        jvms.incrementAndGet();
    }

    boolean anyJvm() {
        return jvms.get() > 0;
    }

    List<byte[]> records() throws IOException {
        List<byte[]> records = new ArrayList<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(requireNonNull(folder), "*" + Tracing.RECORD_SUFFIX)) {
            for (Path file : files) {
                records.add(Files.readAllBytes(file));
            }
        }
        if (records.size() < jvms.get()) {
            throw new Uncacheable("a JVM ended before its shutdown hooks did");
        }
        return records;
    }
}
