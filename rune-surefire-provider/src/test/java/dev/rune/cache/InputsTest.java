package dev.rune.cache;

import static dev.rune.trace.Access.Kind.APPEND;
import static dev.rune.trace.Access.Kind.ARCHIVE;
import static dev.rune.trace.Access.Kind.CONTENT;
import static dev.rune.trace.Access.Kind.ENTRY;
import static dev.rune.trace.Access.Kind.EXISTENCE;
import static dev.rune.trace.Access.Kind.OUTSIDE;
import static dev.rune.trace.Access.Kind.VARIABLE;
import static dev.rune.trace.Access.Kind.VARIABLES;
import static dev.rune.trace.Access.Kind.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputsTest {
    @TempDir
    Path scratch;

    private Checkout a;

    @BeforeEach
    void checkOut() throws IOException {
        a = new Checkout(scratch.resolve("one/caf e"), scratch.resolve("home"));
    }

    @Test
    void contentCountsThoughSizeAndTimeAreTheSameAndAnEarlierStateHitsAgain() throws IOException {
        FileTime time = Files.getLastModifiedTime(a.write("data.txt", "one"));
        a.run(() -> a.touches(CONTENT, "data.txt"));

        Files.setLastModifiedTime(a.write("data.txt", "two"), time);
        assertThat(a.lookUp()).isEqualTo("data.txt has changed");

        a.run(() -> a.touches(CONTENT, "data.txt"));
        a.write("data.txt", "one");
        assertThat(a.lookUp()).isEqualTo("hit");
    }

    @Test
    void aRememberedHashDoesNotOutliveAChangeThatKeepsSizeAndTime() throws Exception {
        Path file = a.write("data.txt", "one");
        FileTime time = Files.getLastModifiedTime(file);
        Contents later = new Contents(new Store(scratch, 0, failure -> {}), () -> Long.MAX_VALUE);
        String before = later.of(file);
        long changed = Contents.changedAt(file);
        while (Contents.changedAt(file) == changed) {
            Files.setLastModifiedTime(a.write("data.txt", "two"), time);
        }

        assertThat(later.of(file)).isNotEqualTo(before);
    }

    @Test
    void aRebuiltJarCountsByTheEntriesThatWereRead() throws IOException {
        String manifest = "Manifest-Version: 1.0\nImplementation-Build: %s\n";
        a.writeJar("lib/target/lib.jar", 0, JarFile.MANIFEST_NAME, manifest.formatted(1), "Used", "1", "Unused", "1");
        a.writeJar("other.jar", 0, "Any", "1", "META-INF/maven/pom.properties", "#Monday\nversion=1");
        a.run(() -> {
            a.touches(ENTRY, "lib/target/lib.jar!/Used");
            a.touches(ARCHIVE, "other.jar");
        });

        long later = 1L << 40;
        a.writeJar(
                "lib/target/lib.jar", later, JarFile.MANIFEST_NAME, manifest.formatted(2), "Used", "1", "Unused", "2");
        a.writeJar("other.jar", later, "Any", "1", "META-INF/maven/pom.properties", "#Tuesday\nversion=1");
        assertThat(a.lookUp()).isEqualTo("hit");

        a.writeJar("lib/target/lib.jar", 0, JarFile.MANIFEST_NAME, manifest.formatted(1), "Used", "2", "Unused", "1");
        assertThat(a.lookUp()).isEqualTo("lib/target/lib.jar!/Used has changed");

        a.writeJar("lib/target/lib.jar", 0, JarFile.MANIFEST_NAME, manifest.formatted(1), "Used", "1", "Renamed", "1");
        assertThat(a.lookUp()).isEqualTo("lib/target/lib.jar!/Renamed is new, lib/target/lib.jar!/Unused is gone");
    }

    @Test
    void anotherCheckoutHitsUnlessItsOwnNeighbourDiffers() throws IOException {
        a.write("../fixture.txt", "one");
        a.run(() -> a.touches(CONTENT, "../fixture.txt"));
        Checkout b = new Checkout(scratch.resolve("two/b"), scratch.resolve("home"));

        b.write("../fixture.txt", "two");
        assertThat(b.lookUp()).isEqualTo("../fixture.txt has changed");
        b.write("../fixture.txt", "one");
        assertThat(b.lookUp()).isEqualTo("hit");
    }

    @Test
    void aListingOfVariablesCoversItsFamily() throws IOException {
        a.run(() -> a.notes(VARIABLES, "myapp", "Spring Boot"));

        a.environment.put("BUILD_NUMBER", "2");
        assertThat(a.lookUp()).isEqualTo("hit");
        a.environment.put("MY_APP_PORT", "1");
        assertThat(a.lookUp()).contains("environment variables like myapp* that Spring Boot lists");
    }

    @Test
    void aSnapshotThatATestMakesWhereThereIsNoneIsAnInput() throws IOException {
        a.run(() -> {
            a.touches(EXISTENCE, "snapshot.txt");
            a.touches(WRITE, "snapshot.txt");
            a.write("snapshot.txt", "made");
            a.touches(WRITE, "only-written.log");
            a.write("only-written.log", "made");
        });

        Files.delete(a.folder.resolve("only-written.log"));
        assertThat(a.lookUp()).isEqualTo("hit");
        a.write("snapshot.txt", "edited");
        assertThat(a.lookUp()).isEqualTo("snapshot.txt has changed");
    }

    @Test
    void aFolderThatTestsWouldMakeIsNoInputButOneThatTheyNeedIs() throws IOException {
        Files.createDirectories(a.folder.resolve("target/made"));
        Files.createDirectories(a.folder.resolve("target/needed"));
        a.run(() -> {
            a.touches(Access.Kind.ENSURE, "target/made");
            a.touches(EXISTENCE, "target/made");
            a.touches(EXISTENCE, "target/needed");
        });

        Files.delete(a.folder.resolve("target/made"));
        assertThat(a.lookUp()).isEqualTo("hit");
        Files.delete(a.folder.resolve("target/needed"));
        assertThat(a.lookUp()).isEqualTo("target/needed is gone");
    }

    @Test
    void aRunWhoseInputsCannotBeKnownIsRefused() throws IOException {
        a.write("data.txt", "one");
        a.write("target/classes/Gone.class", "");

        refused("data.txt changed while the tests ran", () -> {
            a.touches(CONTENT, "data.txt");
            a.write("data.txt", "other");
        });
        refused("it reads data.txt, and changes it", () -> {
            a.touches(CONTENT, "data.txt");
            a.touches(WRITE, "data.txt");
            a.write("data.txt", "changed");
        });
        refused("it tried to change data.txt, and could not", () -> a.touches(WRITE, "data.txt"));
        refused(
                "target/classes/Gone.class changed while it ran",
                () -> Files.delete(a.folder.resolve("target/classes/Gone.class")));
        refused("it uses process:git, at a.ATest.works", () -> a.notes(OUTSIDE, "process:git", "a.ATest.works"));
        refused("the recording failed, as so", () -> a.notes(Access.Kind.BROKEN, "so", ""));
        refused("its coverage goes to all.exec, outside its build folder", () -> a.touches(APPEND, "all.exec"));
        assertThat(a.lookUp()).isEqualTo("no earlier run is stored");
    }

    @Test
    void aModuleCanDeclareInputsAndIgnoreThem() throws IOException {
        a.options.setProperty("rune.cache.inputs", "\r\n  my scripts/**/*.sh,\r\n\r\n env:TOOL, ../tool.conf");
        a.options.setProperty("rune.cache.ignore", "process:sh, network:db*, env:BUILD_*, **/*.log, notes");
        a.write("my scripts/run.sh", "one");
        a.run(() -> {
            a.notes(OUTSIDE, "process:sh", "");
            a.notes(OUTSIDE, "network:db.example:5432", "");
            a.notes(VARIABLE, "BUILD_ID", "");
            a.notes(VARIABLES, "", "a.ATest");
            a.touches(CONTENT, "logs/old.log");
            a.touches(CONTENT, "notes/today.txt");
        });

        a.environment.put("BUILD_ID", "2");
        for (String name : List.of("logs/old.log", "notes/today.txt", "my scripts/readme.txt")) {
            a.write(name, "new");
        }
        assertThat(a.lookUp()).isEqualTo("hit");
        a.write("my scripts/deep/more.sh", "");
        a.environment.put("TOOL", "2");
        assertThat(a.lookUp()).isEqualTo("my scripts/deep/more.sh is new, the environment variable TOOL has changed");
    }

    @Test
    void onlyAJdkWhoseHooksAreTestedIsTraced() throws IOException {
        Path jdk = a.write("jdk/release", "JAVA_VERSION=\"1.8.0_412\"\n").getParent();

        assertThatThrownBy(() -> JvmKey.checkTraceable(jdk)).hasMessageEndingWith("not on JDK 8");
    }

    private void refused(String reason, Checkout.Tests tests) {
        assertThatThrownBy(() -> a.run(tests)).isInstanceOf(Uncacheable.class).hasMessage(reason);
    }
}
