package dev.rune.wire;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.TestCase;
import dev.rune.model.values.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final int SEEDS = 300;
    private static final int[] ODD_CHARACTERS = {0, '\n', 0x1b, '/', '%', 0xe9, 0xfffe, 0x1f600};

    @Test
    void whateverIsWrittenReadsBackTheSame() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Object> values = values(new Random(seed));
            List<Object> read = read(write(values));

            assertThat(read)
                    .as("seed %d", seed)
                    .usingRecursiveComparison()
                    .withEqualsForType((one, other) -> one.get().equals(other.get()), Supplier.class)
                    .isEqualTo(values);
        }
    }

    @Test
    void aMessageThatIsCutShortIsNeverTakenForAWholeOne() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            byte[] whole = write(values(random));
            byte[] cut = Arrays.copyOf(whole, random.nextInt(whole.length));

            assertThatThrownBy(() -> read(cut), "seed %d", seed).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void anAbsurdLengthIsRefusedBeforeItIsAllocated() {
        assertThatThrownBy(() -> read(new byte[] {0x7f, 0, 0, 0}))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("damaged");
    }

    private static List<Object> values(Random random) {
        Supplier<String> text = () -> text(random);
        Supplier<Set<String>> texts =
                () -> Stream.generate(text).limit(random.nextInt(4)).collect(toSet());
        Address address = new Address(
                text.get(), text.get(), random.nextLong(), oneOf(Address.Kind.values(), random), random.nextBoolean());
        ReportName name = new ReportName(text.get(), text.get(), text.get(), text.get(), text.get(), text.get());
        Map<String, Set<String>> wanted = texts.get().stream().collect(toMap(owner -> owner, owner -> texts.get()));
        return List.of(
                new TestCase(text.get(), text.get(), text.get(), text.get(), text.get(), text.get(), address)
                        .shownAs(text.get()),
                new Attempt(
                        oneOf(Outcome.values(), random),
                        random.nextLong(),
                        name,
                        new Problem(text.get(), text.get(), text.get(), text.get())
                                .withTrimmedTrace(text.get())
                                .withValues(Optional.of(new Values(text.get(), text.get(), random.nextBoolean())
                                        .after(random.nextInt(), text.get())))),
                new Batch(wanted, texts.get(), texts.get(), random.nextBoolean()),
                new JvmIdentity(
                        random.nextInt(), random.nextLong(), Map.of(text.get(), text.get()), List.copyOf(texts.get())));
    }

    private static byte[] write(List<Object> values) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        WireOutput out = new WireOutput(bytes);
        out.writeTest((TestCase) values.get(0));
        out.writeAttempt((Attempt) values.get(1));
        out.writeBatch((Batch) values.get(2));
        out.writeIdentity((JvmIdentity) values.get(3));
        return bytes.toByteArray();
    }

    private static List<Object> read(byte[] bytes) throws IOException {
        WireInput in = new WireInput(new ByteArrayInputStream(bytes));
        return List.of(in.readTest(), in.readAttempt(), in.readBatch(), in.readIdentity());
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(12); left > 0; left--) {
            text.appendCodePoint(
                    random.nextBoolean()
                            ? 'a' + random.nextInt(26)
                            : ODD_CHARACTERS[random.nextInt(ODD_CHARACTERS.length)]);
        }
        return text.toString();
    }

    private static <T> T oneOf(T[] values, Random random) {
        return values[random.nextInt(values.length)];
    }
}
