package dev.rune.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WriteQueueTest {
    private static final int RECORDS = 4000;

    @TempDir
    Path folder;

    private final List<String> written = new ArrayList<>();
    private final Semaphore permits = new Semaphore(0);

    @Test
    void aStalledTargetHoldsNobodyUpAndThenGetsEverythingInOrder() throws IOException {
        Path overflow = folder.resolve("overflow");
        try (WriteQueue queue = new WriteQueue(overflow, this::writeWhenPermitted)) {
            add(queue, 0, RECORDS);
            assertThat(Files.size(overflow)).isGreaterThan(RECORDS * 1000 - (1 << 20));

            // These are added while the backlog shrinks, and then while there is none.
            permits.release(3 * RECORDS);
            add(queue, RECORDS, 2 * RECORDS);
            queue.flush();
            add(queue, 2 * RECORDS, 3 * RECORDS);
        }

        assertThat(written).isEqualTo(records(0, 3 * RECORDS));
    }

    @Test
    void withoutADiskNothingIsLost() throws IOException {
        permits.release(RECORDS);
        try (WriteQueue queue = new WriteQueue(folder.resolve("missing/overflow"), this::writeWhenPermitted)) {
            add(queue, 0, RECORDS);
        }

        assertThat(written).isEqualTo(records(0, RECORDS));
    }

    @Test
    void theTargetsFailureReachesTheCaller() throws IOException {
        try (WriteQueue queue = new WriteQueue(folder.resolve("overflow"), record -> {
            throw new IOException("disk full");
        })) {
            add(queue, 0, 1);

            assertThatIOException().isThrownBy(queue::flush).withMessage("disk full");
            assertThatIOException().isThrownBy(() -> add(queue, 1, 2)).withMessage("disk full");
        }
    }

    private void writeWhenPermitted(byte[] record) {
        permits.acquireUninterruptibly();
        written.add(new String(record, UTF_8));
    }

    private static void add(WriteQueue queue, int from, int to) throws IOException {
        for (String record : records(from, to)) {
            queue.add(record.getBytes(UTF_8));
        }
    }

    private static List<String> records(int from, int to) {
        return IntStream.range(from, to).mapToObj("%1000d"::formatted).toList();
    }
}
