package dev.rune.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.addons.Attachment;
import dev.rune.agent.Tracing;
import dev.rune.cache.store.Uncacheable;
import dev.rune.wire.Ticket;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks one execution's JVMs to record what they read, and collects their records. */
final class Recording implements Attachment {
    private final Path folder;
    private final AtomicInteger jvms = new AtomicInteger();

    Recording(Path folder) {
        this.folder = folder;
    }

    /** Makes the folder for the records, and notes there the class path elements whose listing is in the key. */
    void open(List<String> listed) throws IOException {
        Files.write(Files.createDirectory(folder).resolve(Tracing.LISTED_FILE), listed, UTF_8);
    }

    /** Asks for a record by a link beside the ticket. A JVM option would change how Surefire tells executions apart. */
    @Override
    public Ticket addTo(Ticket ticket, Path file) throws IOException {
        Files.createSymbolicLink(Path.of(file + Tracing.FOLDER_SUFFIX), folder);
        return ticket;
    }

    @Override
    public void jvmStarted() {
        jvms.incrementAndGet();
    }

    List<byte[]> records() throws IOException {
        List<byte[]> records = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + Tracing.RECORD_SUFFIX)) {
            for (Path file : files) {
                records.add(Files.readAllBytes(file));
            }
        }
        if (jvms.get() == 0 || records.size() < jvms.get()) {
            throw new Uncacheable(
                    jvms.get() == 0 ? "it started no test JVM" : "a JVM ended before its shutdown hooks did");
        }
        return records;
    }
}
