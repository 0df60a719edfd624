package dev.rune.cache;

import static dev.rune.trace.Access.Kind.APPEND;
import static dev.rune.trace.Access.Kind.VARIABLE;
import static dev.rune.trace.Access.Kind.WRITE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Fields;
import dev.rune.cache.store.Hashes;
import dev.rune.cache.store.Store;
import dev.rune.model.TestResult;
import dev.rune.model.output.StandardStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path scratch;

    private Path home;
    private Checkout a;

    @BeforeEach
    void checkOut() throws IOException {
        home = scratch.resolve("home");
        a = new Checkout(scratch.resolve("a"), home);
    }

    @Test
    void outputsComeBackInAnotherCheckoutAndNoValueOfASettingIsStored() throws IOException {
        a.environment.putAll(Map.of("API_TOKEN", "hunter22", "REGION", "süd-west"));
        a.printed = "hunter22 in süd-west \u0001rune:x\u0001";
        a.write("target/jacoco.exec", "earlier ");
        a.run(() -> {
            a.notes(VARIABLE, "REGION", "");
            a.touches(APPEND, "target/jacoco.exec");
            a.write("target/jacoco.exec", "earlier own");
            a.touches(WRITE, "target/docs");
            a.write("target/docs/page.txt", "hunter22 süd-west " + a.folder);
            a.touches(WRITE, "target/surefire-reports");
            a.write("target/surefire-reports/TEST-a.ATest.xml", "properties");
        });
        Checkout b = new Checkout(scratch.resolve("another"), home);
        b.environment.putAll(a.environment);
        b.write("target/jacoco.exec", "other ");

        TestResult result = b.open().restore().orElseThrow().get(0).results.get(0);

        assertThat(result.isCached()).isTrue();
        assertThat(result.millis()).isEqualTo(1234);
        assertThat(printedBy(result)).isEqualTo("*** in süd-west \u0001rune:x\u0001");
        assertThat(b.folder.resolve("target/jacoco.exec")).hasContent("other own");
        assertThat(b.folder.resolve("target/docs/page.txt")).content(UTF_8).isEqualTo("hunter22 süd-west " + b.folder);
        assertThat(b.folder.resolve("target/surefire-reports")).isEmptyDirectory();
        for (Path file : storedFiles("")) {
            try (InputStream in =
                    file.toString().endsWith(Store.BLOB) ? Fields.open(file) : Files.newInputStream(file)) {
                assertThat(new String(in.readAllBytes(), UTF_8)).doesNotContain("hunter22", "süd-west");
            }
        }
        b.environment.put("API_TOKEN", "another");
        assertThat(b.lookUp()).isEqualTo("the environment variable API_TOKEN has changed");
    }

    @Test
    void anyDamagedFileIsAMissAndTheNextRunMendsIt() throws IOException {
        a.run(() -> {});
        List<Path> files = Stream.concat(storedFiles(Store.BLOB).stream(), storedFiles(Store.INDEX).stream())
                .toList();
        assertThat(files).hasSize(3);
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            bytes[bytes.length - 1] ^= 1;
            Files.write(file, bytes);
            assertThat(a.lookUp()).as(file.toString()).isNotEqualTo("hit");

            a.run(() -> {});
            assertThat(a.lookUp()).isEqualTo("hit");
        }
    }

    @Test
    void noEntryWritesOutsideTheBuildFolder() throws IOException {
        Path outside = a.write("outside/file.txt", "stored");
        Masks masks = new Masks(a.surroundings(), (kind, name) -> false);
        Path blob = scratch.resolve("blob");
        Path target = a.folder.resolve("target");

        Payload.write(blob, (out, same) -> {}, List.of(Output.whole(outside)), target, masks);
        assertThatThrownBy(() -> new Payload(blob, target, masks)).hasMessageContaining("outside " + target);

        Files.createSymbolicLink(target.resolve("link"), outside.getParent());
        Payload.write(blob, (out, same) -> {}, List.of(Output.whole(target.resolve("link/file.txt"))), target, masks);
        assertThatThrownBy(() -> new Payload(blob, target, masks)).hasMessageContaining("outside " + target);
    }

    @Test
    void whatWasUsedLongestAgoIsEvicted() throws IOException {
        for (String version : List.of("used", "unused")) {
            storeVersion(version);
        }
        for (Path file : storedFiles("")) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
        a.environment.put("V", "used");
        assertThat(a.lookUp()).isEqualTo("hit");
        a.maxBytes = 250_000;

        storeVersion("new");

        assertThat(storedFiles("").stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum())
                .isLessThan(a.maxBytes);
        assertThat(a.lookUp()).isEqualTo("hit");
        a.environment.put("V", "used");
        assertThat(a.lookUp()).isEqualTo("hit");
        a.environment.put("V", "unused");
        assertThat(a.lookUp()).isNotEqualTo("hit");
    }

    @Test
    void concurrentBuildsGetTheirOwnResultOrNone() throws Exception {
        List<Callable<Integer>> builds = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Checkout own = new Checkout(scratch.resolve("build" + i), home);
            own.environment.put("V", "v" + i);
            own.printed = "of " + i;
            own.maxBytes = i == 0 ? 1500 : Long.MAX_VALUE;
            builds.add(() -> hitsOfRounds(own));
        }
        ExecutorService threads = Executors.newFixedThreadPool(builds.size());
        int hits = 0;
        for (Future<Integer> build : threads.invokeAll(builds)) {
            hits += build.get();
        }
        threads.shutdown();

        assertThat(hits).isPositive();
    }

    @Test
    void anEntryOfFormatOneIsAMiss() throws IOException {
        unpackStore("cache-v1.txt");

        assertThat(a.lookUp()).isEqualTo("the cache's format has changed");
    }

    @Test
    void anEntryOfFormatTwoOpens() throws IOException {
        unpackStore("cache-v2.txt");

        TestResult result = a.open().restore().orElseThrow().get(0).results.get(0);

        assertThat(result.test.fullName()).isEqualTo("a.ATest#works");
        assertThat(result.test.displayName).isEqualTo("it works");
        assertThat(printedBy(result)).isEqualTo("in north-west");
        assertThat(a.folder.resolve("target/docs/page.txt")).hasContent("page");
    }

    @Test
    void aBinaryFileComesBackByteForByteOrNotAtAll() throws IOException {
        a.environment.put("PROJECT_KEY", "shop-front");
        byte[] data =
                ("\0\u0001shop-front\u00e9\0" + a.folder + "/a\0").repeat(5000).getBytes(ISO_8859_1);
        Path file = a.folder.resolve("target/data.bin");
        a.run(() -> {
            a.touches(WRITE, "target/data.bin");
            Files.write(file, data);
        });
        Files.delete(file);
        Checkout b = new Checkout(scratch.resolve("another"), home);
        b.environment.putAll(a.environment);

        assertThat(a.lookUp()).isEqualTo("hit");
        assertThat(file).hasBinaryContent(data);
        assertThat(b.lookUp()).isEqualTo("its files hold the path of another checkout folder");
    }

    @Test
    void aFileComesBackWithThePermissionsAndTheTimeThatATestGaveIt() throws IOException {
        Path script = a.folder.resolve("target/run.sh");
        a.run(() -> {
            a.touches(WRITE, "target/run.sh");
            Files.setPosixFilePermissions(a.write("target/run.sh", ""), PosixFilePermissions.fromString("r-x------"));
            Files.setLastModifiedTime(script, FileTime.fromMillis(1000));
        });
        Files.delete(script);

        assertThat(a.lookUp()).isEqualTo("hit");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(script)))
                .isEqualTo("r-x------");
        assertThat(Files.getLastModifiedTime(script).toMillis()).isEqualTo(1000);
    }

    @Test
    void longOutputComesBackWhole() throws IOException {
        a.printed = "déjà vu ".repeat(600_000);
        a.run(() -> {});

        TestResult result = a.open().restore().orElseThrow().get(0).results.get(0);

        assertThat(Hashes.of(printedBy(result))).isEqualTo(Hashes.of(a.printed));
    }

    /** The files are as the first release of their format wrote them. */
    private void unpackStore(String resource) throws IOException {
        for (String line : Files.readAllLines(Path.of("src/test/resources", resource))) {
            String[] nameAndContent = line.split(" ");
            Path file = home.resolve(nameAndContent[0]);
            Files.write(
                    Files.createDirectories(file.getParent()).resolve(file.getFileName()),
                    Base64.getDecoder().decode(nameAndContent[1]));
        }
        a.environment.put("REGION", "north-west");
        a.write("data.txt", "one");
    }

    private static int hitsOfRounds(Checkout own) throws IOException {
        int hits = 0;
        for (int round = 0; round < 25; round++) {
            own.run(() -> own.notes(VARIABLE, "V", ""));
            for (StoredSuite suite : own.open().restore().orElse(List.of())) {
                assertThat(printedBy(suite.results.get(0))).isEqualTo(own.printed);
                hits++;
            }
        }
        return hits;
    }

    private void storeVersion(String version) throws IOException {
        byte[] noise = new byte[100_000];
        new Random(version.hashCode()).nextBytes(noise);
        a.environment.put("V", version);
        a.run(() -> {
            a.notes(VARIABLE, "V", "");
            a.touches(WRITE, "target/noise");
            Files.write(a.folder.resolve("target/noise"), noise);
        });
    }

    private static String printedBy(TestResult result) throws IOException {
        StringBuilder text = new StringBuilder();
        result.first().output.copyTo(text::append, Set.of(StandardStream.OUT), Long.MAX_VALUE);
        return text.toString();
    }

    private List<Path> storedFiles(String suffix) throws IOException {
        return Contents.filesIn(home).stream()
                .filter(name -> name.endsWith(suffix))
                .map(home::resolve)
                .toList();
    }
}
