package dev.rune.provider.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rune.model.StandardStream;
import dev.rune.provider.batch.OutputRouter;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/** Stands in for System.out or System.err. A character that is split between two writes is kept whole. */
final class CapturingStream extends OutputStream {
    private final OutputRouter router;
    private final StandardStream stream;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer unfinished = ByteBuffer.allocate(0);

    private CapturingStream(OutputRouter router, StandardStream stream) {
        this.router = router;
        this.stream = stream;
    }

    static PrintStream printingTo(OutputRouter router, StandardStream stream) {
        try {
            return new PrintStream(new CapturingStream(router, stream), true, UTF_8.name()) {
                /** One test that closes System.out must not silence the rest. */
                @Override
                public void close() {}
            };
        } catch (UnsupportedEncodingException e) {
            throw new AssertionError("Every JVM has UTF-8", e);
        }
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        ByteBuffer input = ByteBuffer.allocate(unfinished.remaining() + length)
                .put(unfinished)
                .put(bytes, offset, length);
        input.flip();
        CharBuffer text = CharBuffer.allocate(input.remaining());
        decoder.decode(input, text, false);
        unfinished = input;
        text.flip();
        if (text.hasRemaining()) {
            router.write(stream, text.toString());
        }
    }
}
