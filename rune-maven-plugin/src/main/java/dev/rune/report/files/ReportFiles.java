package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes report files, with errors that name the path. */
public final class ReportFiles {
    private ReportFiles() {}

    public static void write(Path file, Content content) throws IOException {
        write(file, UTF_8, content);
    }

    static void write(Path file, Charset charset, Content content) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(create(file), charset))) {
            content.writeTo(out);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public static OutputStream create(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        // createDirectories refuses a link to a folder.
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return Files.newOutputStream(file);
    }

    public static IOException unwritable(Path file, IOException cause) {
        return new IOException("Cannot write the report " + file + ": " + cause, cause);
    }

    /** What goes into a file. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }
}
