package dev.rune.extension.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferencesTest {
    @TempDir
    Path folder;

    @Test
    void aTimeStampExcusesOnlyItsOwnLineAlsoInAJarInsideAnother() throws IOException {
        List<Build> stock = List.of(packaged("Built: 1\nMain: A"), packaged("Built: 2\nMain: A"));

        Differences same = new Differences(stock, List.of(packaged("Built: 3\nMain: A")));
        assertThat(same.real).isEmpty();
        assertThat(same.unsteady).containsExactly("target/a.jar MANIFEST", "target/a.war lib/a.jar MANIFEST");
        assertThat(new Differences(stock, List.of(packaged("Built: 3\nMain: B"))).real)
                .hasSize(2);
    }

    @Test
    void theEntriesOfATarAreReadWithTheirLongNames() throws Exception {
        String name = "long".repeat(30);
        Files.writeString(folder.resolve(name), "text");
        Files.writeString(folder.resolve("short"), "");
        for (String format : List.of("gnu", "pax")) {
            Process tar = new ProcessBuilder("tar", "--format=" + format, "-czf", "a.tar.gz", name, "short")
                    .directory(folder.toFile())
                    .start();
            assertThat(tar.waitFor()).isZero();

            assertThat(ArtifactEntries.of(folder, List.of(folder), List.of(folder.resolve("a.tar.gz"))))
                    .containsOnlyKeys("a.tar.gz " + name, "a.tar.gz short")
                    .hasEntrySatisfying(
                            "a.tar.gz " + name, entry -> assertThat(entry.state).startsWith("4 bytes"));
        }
    }

    @Test
    void aDifferenceIsRealOnlyIfMostOfRunesBuildsHaveIt() throws IOException {
        List<Build> stock = List.of(tested("a", "b"), tested("a", "b"));
        Build fails = tested("a", "b!");

        assertThat(new Differences(stock, List.of(fails)).areSettled()).isFalse();
        assertThat(new Differences(stock, List.of(fails, stock.get(0))).areSettled())
                .isFalse();
        Differences once = new Differences(stock, List.of(fails, stock.get(0), stock.get(0)));
        assertThat(once.real).isEmpty();
        assertThat(once.rare).singleElement().asString().contains("C#b", "failed in one of Rune's builds");
        assertThat(new Trial("an option", Map.of(), stock, once).beats(1000)).isFalse();
        assertThat(new Trial("an option", Map.of(), stock, new Differences(stock, stock)).beats(1000))
                .isTrue();
        Differences twice = new Differences(stock, List.of(fails, tested("a")));
        assertThat(twice.areSettled()).isTrue();
        assertThat(twice.real).containsExactly("C#b: passed under stock Maven, and failed or absent under Rune");
    }

    @Test
    void testsWhoseNamesChangeAreStillCounted() throws IOException {
        List<Build> stock = List.of(tested("of[Cart@1b6d3586]", "at 1"), tested("of[Cart@1b6d3586]", "at 2"));

        assertThat(new Differences(stock, List.of(tested("of[Cart@4554617c]", "at 3"))).real)
                .isEmpty();
        assertThat(new Differences(stock, List.of(tested("of[Cart@4554617c]", "at 3!"))).real)
                .singleElement()
                .asString()
                .contains("tests whose names change");
    }

    @Test
    void aFlakyTestMustStillRun() throws IOException {
        List<Build> stock = List.of(tested("a", "b!"), tested("a", "b"));

        assertThat(new Differences(stock, List.of(tested("a", "b!"))).real).isEmpty();
        assertThat(new Differences(stock, List.of(tested("a"))).real)
                .singleElement()
                .asString()
                .endsWith("absent under Rune");
    }

    /** A name that ends with an exclamation mark is that of a failure. */
    private Build tested(String... names) throws IOException {
        Path report = Files.writeString(
                folder.resolve("TEST-C.xml"),
                Stream.of(names)
                        .map(name -> "<testcase classname='C' name='" + name.replace("!", "") + "'>"
                                + (name.endsWith("!") ? "<failure/>" : "") + "</testcase>")
                        .collect(joining("", "<testsuite name='C'>", "</testsuite>")));
        Path ofTestNg =
                Files.createDirectories(folder.resolve("reports/junitreports")).resolve("TEST-C.xml");
        Files.write(ofTestNg, Files.readAllBytes(report));
        return new Build(true, 0, folder, new TestOutcomes(folder, List.of(report, ofTestNg)), Map.of());
    }

    private Build packaged(String manifest) throws IOException {
        Path target = Files.createDirectories(folder.resolve("target"));
        Path jar = zip(target.resolve("a.jar"), "MANIFEST", manifest.getBytes(UTF_8));
        Path war = zip(target.resolve("a.war"), "lib/a.jar", Files.readAllBytes(jar));
        return new Build(
                true,
                0,
                folder,
                new TestOutcomes(folder, List.of()),
                ArtifactEntries.of(folder, List.of(target), List.of(jar, war)));
    }

    private static Path zip(Path file, String name, byte[] content) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.putNextEntry(new ZipEntry(name));
            out.write(content);
        }
        return file;
    }
}
