package dev.rune.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.eclipse.aether.spi.connector.transport.GetTask;
import org.eclipse.aether.spi.connector.transport.PeekTask;
import org.eclipse.aether.spi.connector.transport.PutTask;
import org.eclipse.aether.spi.connector.transport.TransportTask;
import org.eclipse.aether.spi.connector.transport.Transporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpCacheTest {
    private static final long AMPLE_MILLIS = 60_000;

    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aRefusalCostsOnlyItsOwnFile() throws IOException {
        HttpCache cache = open(AMPLE_MILLIS);
        Path file = Files.createFile(folder.resolve("file"));

        assertThat(cache.put("refused", file)).isFalse();
        assertThat(cache.put("other", file)).isTrue();
        assertThat(cache.get("refused", file)).isFalse();
        assertThat(cache.get("other", file)).isTrue();
        assertThat(warnings).singleElement().asString().contains("403");
    }

    @Test
    void anUploadThatReportsNoProgressGetsTimeForItsSize() throws IOException {
        Path file = folder.resolve("file");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(20 << 20);
        }

        assertThat(open(0).put("large", file)).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void aServerThatIsSilentTwiceIsLeftOut() {
        HttpCache cache = open(0);
        Path file = folder.resolve("file");

        assertThat(Stream.of("silent", "silent", "other").map(name -> cache.get(name, file)))
                .containsOnly(false);
        assertThat(warnings).singleElement().asString().contains("too slow");
    }

    private HttpCache open(long patienceMillis) {
        return new HttpCache(URI.create("http://cache.invalid"), ByName::new, patienceMillis, warnings::add);
    }

    /** Answers as the file's name says. */
    private static final class ByName implements Transporter {
        @Override
        public int classify(Throwable error) {
            return ERROR_OTHER;
        }

        @Override
        public void peek(PeekTask task) throws Exception {
            answer(task);
        }

        @Override
        public void get(GetTask task) throws Exception {
            answer(task);
        }

        @Override
        public void put(PutTask task) throws Exception {
            answer(task);
        }

        @Override
        public void close() {}

        private static void answer(TransportTask task) throws IOException, InterruptedException {
            String name = task.getLocation().getPath();
            if (name.equals("refused")) {
                throw new IOException("status code: 403");
            }
            if (name.equals("silent")) {
                new CountDownLatch(1).await();
            }
        }
    }
}
