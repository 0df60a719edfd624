package dev.rune.cache.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Reads and writes the byte arrays and texts that the stored formats are made of. */
public final class Fields {
    /** A field is read into memory whole, so its size is limited. */
    static final int MAX_BYTES = 32 << 20;

    private Fields() {}

    public static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
        if (bytes.length > MAX_BYTES) {
            throw new Uncacheable("a part of its record takes more than 32 MB");
        }
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputStream in) throws IOException {
        return readBytes(in, in.readInt());
    }

    public static byte[] readBytes(DataInputStream in, int length) throws IOException {
        if (length < 0 || length > MAX_BYTES) {
            throw new IOException("A stored piece claims " + length + " bytes");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    public static void writeText(DataOutputStream out, String text) throws IOException {
        writeBytes(out, text.getBytes(UTF_8));
    }

    public static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }

    public static DataOutputStream create(Path file) throws IOException {
        return new DataOutputStream(new BufferedOutputStream(new QuickGzip(Files.newOutputStream(file))));
    }

    public static DataInputStream open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return new DataInputStream(new BufferedInputStream(new GZIPInputStream(in, 1 << 16)));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** A build waits for what it stores, so speed counts for more than size. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
