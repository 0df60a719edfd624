package dev.rune.inputs.impact;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Roots;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Store;
import dev.rune.plan.Impact;
import dev.rune.report.files.Folders;
import dev.rune.trace.Access;
import dev.rune.trace.use.Usage;
import dev.rune.trace.use.Use;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImpactRecordTest {
    private static final String SOURCE = """
            class Base { int size() { return 1; } }
            @interface Limit { int value() default 9; }
            class Cart extends Base {
                @Limit int count;
                Size size;
                int add(int step) { int sum = count + step; return sum; }
                int clear() { return 0; }
            }
            class Rates {
                static final Integer VAT = compute();
                static int compute() { return 20; }
            }
            class AddTest { void works() { new Cart().add(1); } }
            class VatTest { void works() { Rates.VAT.hashCode(); } }
            class IdleTest { void works() {} }
            enum Size { SMALL }
            class Unused {}
            """;

    @TempDir
    private Path folder;

    private final Usage usage = new Usage();
    private Surroundings now;

    @BeforeEach
    void runTheTests() throws IOException {
        Contents contents = new Contents(new Store(folder, 0, failure -> {}), System::currentTimeMillis);
        now = new Surroundings(
                new Roots(folder, folder.resolve("m2"), folder.resolve("jdk")), contents, Map.of(), Map.of());
        usage.own.put("AddTest", ran("AddTest.<init>()V", "AddTest.works()V", "Cart.<init>()V", "Cart.add(I)I"));
        // An earlier class has initialised Rates, so only VatTest's code shows that it uses that class.
        usage.own.put("VatTest", ran("VatTest.works()V"));
        usage.own.put("IdleTest", ran("IdleTest.works()V"));
        usage.inherited.put("IdleTest", ran("AddTest.<init>()V"));
        usage.initialisers.put("Rates", ran("Rates.<clinit>()V", "Rates.compute()I"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            count + step          | count - step                          | AddTest: Cart#add has changed
            int sum = count + step; return sum | int all = count + step;\\n return all |
            return 0              | Runnable r = () -> {}; new Object() {}; return 1 |
            int clear()           | int size()                            | AddTest: a declaration in Cart has changed
            @Limit int            | int                                   | AddTest: a declaration in Cart has changed
            default 9             | default 8                             | AddTest: a declaration in Limit has changed
            class Base {          | class Base implements Cloneable {     | AddTest: a declaration in Base has changed
            SMALL                 | SMALL, LARGE                          | AddTest: a declaration in Size has changed
            return 20             | return 21                             | VatTest: Rates#compute has changed
            = compute()           | = 1 + compute()                       | VatTest: the initialiser of Rates has changed
            class AddTest {       | class AddTest { void more() {}        | AddTest: a declaration in AddTest has changed
            class Unused {}       | class Other {}                        |
            """)
    void aChangeImpactsTheClassesThatUsedIt(String before, String after, String impacted) throws IOException {
        Path file = folder.resolve("record.gz");
        record().write(file);
        assertThat(SOURCE).contains(before);

        Impact impact = ImpactRecord.read(file).judge(compile(SOURCE.replace(before, after.replace("\\n", "\n"))), now);

        assertThat(changes(impact)).isEqualTo(impacted == null ? "" : impacted);
    }

    @Test
    void aFileThatWasSavedWhileTheTestsRanStaysOwed() throws IOException {
        Path steady = Files.writeString(folder.resolve("steady.txt"), "one");
        long started = Contents.changedAt(steady);
        Path saved = folder.resolve("saved.txt");
        do {
            Files.writeString(saved, "two");
        } while (Contents.changedAt(saved) <= started);
        List<Access> reads = Stream.of(steady, saved)
                .map(file -> new Access(Access.Kind.CONTENT, file.toString(), "0 3", 0))
                .toList();
        AccessFacts facts = new AccessFacts(reads, now, (kind, subject) -> false, started);
        ImpactRecord record = new ImpactRecord(Map.of());
        for (Access read : reads) {
            BitSet own = new BitSet();
            own.set(record.add(
                    facts.of(new Use(Use.Kind.ACCESS, read.subject, "CONTENT")).orElseThrow(), 0));
            record.passes.put(
                    read.subject.contains("steady") ? "SteadyTest" : "SavedTest", new ImpactRecord.Pass(own, 0));
        }
        ProjectClasses none = new ProjectClasses(List.of());

        assertThat(changes(record.judge(none, now))).isEqualTo("SavedTest: saved.txt has changed");
        Files.delete(steady);
        assertThat(changes(record.judge(none, now))).endsWith("SteadyTest: steady.txt is gone");
    }

    @Test
    void aDamagedRecordIsRefused() throws IOException {
        Path file = folder.resolve("record.gz");
        record().write(file);
        byte[] bytes = Files.readAllBytes(file);

        Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
        assertThatThrownBy(() -> ImpactRecord.read(file)).isInstanceOf(IOException.class);
        // This is in the checksum, so the content still parses.
        bytes[bytes.length - 6] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() -> ImpactRecord.read(file)).isInstanceOf(IOException.class);
    }

    private ImpactRecord record() throws IOException {
        ProjectClasses classes = compile(SOURCE);
        Reach reach = new Reach(usage, classes);
        ImpactRecord record = new ImpactRecord(Map.of());
        for (String testClass : usage.own.keySet()) {
            BitSet facts = new BitSet();
            reach.of(testClass).stream()
                    .mapToObj(reach.uses::get)
                    .forEach(use ->
                            facts.set(record.add(new Fact(use, classes.state(use)), classes.checksumOf(use.subject))));
            record.passes.put(testClass, new ImpactRecord.Pass(facts, 0));
        }
        return record;
    }

    private BitSet ran(String... methods) {
        BitSet numbers = new BitSet();
        for (String method : methods) {
            String[] parts = method.split("\\.", 2);
            Use use = new Use(Use.Kind.METHOD, parts[0], parts[1]);
            if (!usage.uses.contains(use)) {
                usage.uses.add(use);
            }
            numbers.set(usage.uses.indexOf(use));
        }
        return numbers;
    }

    private ProjectClasses compile(String source) throws IOException {
        Path classes = Folders.emptied(folder.resolve("classes"));
        Path file = Files.writeString(folder.resolve("All.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-g",
                                "-proc:none",
                                "-cp",
                                classes.toString(),
                                "-d",
                                classes.toString(),
                                file.toString()))
                .isZero();
        return new ProjectClasses(List.of(classes.toString()));
    }

    private static String changes(Impact impact) {
        return new TreeMap<>(impact.recorded)
                .entrySet().stream()
                        .filter(entry -> !entry.getValue().changes.isEmpty())
                        .map(entry -> entry.getKey() + ": " + String.join(", ", entry.getValue().changes))
                        .collect(joining("; "));
    }
}
