package dev.rune.report.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file of the event stream. It is often under {@code target/}, so it is rewritten if {@code clean} deletes it. */
public final class EventFile implements JsonReporter.Lines {
    private final Path file;
    private final Path backupFile;
    private final OutputStream backup;
    private @Nullable OutputStream out;

    public EventFile(Path file, Path backupFile) throws IOException {
        this.file = file;
        this.backupFile = backupFile;
        backup = new BufferedOutputStream(Files.newOutputStream(backupFile));
    }

    @Override
    public void write(byte[] line) throws IOException {
        try {
            if (out == null || !Files.exists(file)) {
                closeFile();
                out = ReportFiles.create(file);
                backup.flush();
                Files.copy(backupFile, out);
            }
            out.write(line);
            backup.write(line);
        } catch (IOException e) {
            throw ReportFiles.unwritable(file, e);
        }
    }

    public void close() throws IOException {
        try (backup) {
            closeFile();
        }
    }

    private void closeFile() throws IOException {
        if (out != null) {
            out.close();
        }
    }
}
