package dev.rune.provider.surefire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands in for System.out or System.err. A character that is split between two writes is kept whole. */
public final class CapturingStream extends OutputStream {
    private static final int CHUNK = 1 << 14;
    private static final String SUREFIRES_STREAM = "ConsoleOutputCapture$ForwardingPrintStream";

    private final Consumer<String> target;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    private CapturingStream(Consumer<String> target) {
        this.target = target;
    }

    public static PrintStream printingTo(Consumer<String> target) {
        try {
            return new PrintStream(new CapturingStream(target), true, UTF_8.name()) {
                /** Sends a line and its line break as one message instead of two. */
                @Override
                public void println(@Nullable String line) {
                    if (line != null && line.length() < CHUNK) {
                        print(line + System.lineSeparator());
                    } else {
                        super.println(line);
                    }
                }

                /** Does nothing, so that a test that closes System.out can't silence later tests. */
                @Override
                public void close() {}
            };
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError("Every JVM has UTF-8", e);
        }
    }

    /** Wraps Surefire's streams, which garble a character split between two writes. Single-byte encodings don't need it. */
    static void wrapSurefires() {
        if (isSurefires(System.out)) {
            System.setOut(printingTo(System.out::print));
        }
        if (isSurefires(System.err)) {
            System.setErr(printingTo(System.err::print));
        }
    }

    private static boolean isSurefires(@Nullable PrintStream stream) {
        return stream != null
                && stream.getClass().getName().endsWith(SUREFIRES_STREAM)
                && (Charset.defaultCharset().equals(UTF_8)
                        || Charset.defaultCharset().equals(US_ASCII));
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; done += CHUNK) {
            int size = Math.min(CHUNK, length - done);
            ByteBuffer input = ByteBuffer.allocate(unfinished.remaining() + size)
                    .put(unfinished)
                    .put(bytes, offset + done, size);
            input.flip();
            CharBuffer text = CharBuffer.allocate(input.remaining());
            decoder.decode(input, text, false);
            unfinished = input;
            text.flip();
            if (text.hasRemaining()) {
                target.accept(text.toString());
            }
        }
    }
}
