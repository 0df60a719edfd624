package dev.rune.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** One end of a connection between Maven and a test JVM. */
final class Line implements Closeable {
    final InputStream in;
    final OutputStream out;

    Line(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    /** Closes both streams, which also ends a read that is waiting. */
    @Override
    public void close() throws IOException {
        try {
            in.close();
        } finally {
            out.close();
        }
    }
}
