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

import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Store;
import dev.rune.cache.store.Uncacheable;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.List;
import java.util.Locale;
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
        a.writeJar("other.jar", 0, "Any", "1", "META-INF/maven/pom.properties", stamp("00:00:01"));
        a.run(() -> {
            a.touches(ENTRY, "lib/target/lib.jar!/Used");
            a.touches(ARCHIVE, "other.jar");
        });

        long later = 1L << 40;
        a.writeJar(
                "lib/target/lib.jar", later, JarFile.MANIFEST_NAME, manifest.formatted(2), "Used", "1", "Unused", "2");
        a.writeJar("other.jar", later, "Any", "1", "META-INF/maven/pom.properties", stamp("00:00:02"));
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
    void onlyTheTimeOfTheBuildIsPassedOverInAStampedFile() throws IOException {
        a.write("target/git.properties", "# Copyright\n" + stamp("00:00:01"));
        a.run(() -> a.touches(CONTENT, "target/git.properties"));

        a.write("target/git.properties", "# Copyright\n" + stamp("00:00:02"));
        assertThat(a.lookUp()).isEqualTo("hit");
        a.write("target/git.properties", "# To do\n" + stamp("00:00:02"));
        assertThat(a.lookUp()).isEqualTo("target/git.properties has changed");
    }

    @Test
    void whatATestLooksForAndThenMakesMustBeAbsent() throws IOException {
        a.run(() -> {
            a.touches(EXISTENCE, "target/lock");
            a.touches(WRITE, "target/lock");
            a.write("target/lock", "");
        });

        assertThat(a.lookUp()).isEqualTo("target/lock is new");
        Files.delete(a.folder.resolve("target/lock"));
        assertThat(a.lookUp()).isEqualTo("hit");
        assertThat(a.folder.resolve("target/lock")).exists();
    }

    @Test
    void aFileThatATestLeavesOutsideTheBuildFolderMustBeAsItWasLeft() throws IOException {
        a.run(() -> {
            a.touches(WRITE, "spec.txt");
            a.write("spec.txt", "made");
        });

        assertThat(a.lookUp()).isEqualTo("hit");
        a.write("spec.txt", "edited");
        assertThat(a.lookUp()).isEqualTo("spec.txt has changed");
        Files.delete(a.folder.resolve("spec.txt"));
        assertThat(a.lookUp()).isEqualTo("spec.txt is gone");
    }

    @Test
    void aFolderThatATestMakesAndListsCountsByWhatOthersPutThere() throws IOException {
        a.run(() -> {
            a.touches(Access.Kind.ENSURE, "cases");
            Files.createDirectories(a.folder.resolve("cases"));
            a.touches(CONTENT, "cases");
        });

        assertThat(a.lookUp()).isEqualTo("hit");
        a.write("cases/new.txt", "");
        assertThat(a.lookUp()).isEqualTo("cases has changed");
    }

    @Test
    void metadataCountsOnlyIfATestAsksForIt() throws IOException {
        Path asked = a.write("asked.txt", "same");
        Path read = a.write("read.txt", "same");
        Path link = Files.createSymbolicLink(a.folder.resolve("current"), asked.getFileName());
        a.run(() -> {
            a.touches(Access.Kind.ATTRIBUTE, "asked.txt/lastModifiedTime");
            a.touches(CONTENT, "read.txt");
            a.touches(Access.Kind.LINK, "current");
        });

        Files.setLastModifiedTime(read, FileTime.fromMillis(0));
        assertThat(a.lookUp()).isEqualTo("hit");
        Files.setLastModifiedTime(asked, FileTime.fromMillis(0));
        Files.delete(link);
        Files.createSymbolicLink(link, read.getFileName());
        assertThat(a.lookUp()).isEqualTo("the lastModifiedTime of asked.txt has changed, current leads elsewhere");
    }

    @Test
    void theDateCountsOnlyIfATestAsksForIt() throws IOException {
        // It is noon in that zone, so the date can't change during this test.
        String zone = "GMT"
                + String.format(
                        Locale.ROOT,
                        "%+03d:00",
                        12 - LocalTime.now(ZoneOffset.UTC).getHour());
        a.run(() -> a.notes(Access.Kind.DATE, zone, "a.ATest"));

        assertThat(a.lookUp()).isEqualTo("hit");
        a.daysLater = 1;
        assertThat(a.lookUp()).isEqualTo("the date, which a.ATest asks for, has changed");

        a.run(() -> {});
        a.daysLater = 2;
        assertThat(a.lookUp()).isEqualTo("hit");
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
        assertThat(a.lookUp()).isEqualTo("no earlier run is stored");
    }

    @Test
    void aRunWithAnEffectThatAHitWouldLackIsRefused() throws IOException {
        a.write("old.txt", "");

        refused("its coverage goes to all.exec, outside its build folder", () -> append("all.exec"));
        refused("it adds to counter.txt, outside its build folder", () -> append("counter.txt"));
        refused("it makes snapshot.txt, which a hit would not", () -> {
            a.touches(EXISTENCE, "snapshot.txt");
            a.touches(WRITE, "snapshot.txt");
            a.write("snapshot.txt", "made");
        });
        refused("it sets the time, owner or permissions of old.txt", () -> a.touches(Access.Kind.TOUCH, "old.txt"));
        refused("it removes old.txt, which a hit would not", () -> {
            a.touches(EXISTENCE, "old.txt");
            a.touches(Access.Kind.DELETE, "old.txt");
            Files.delete(a.folder.resolve("old.txt"));
        });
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

    /** As Properties.store writes it today. */
    private static String stamp(String time) {
        return "#" + new Date().toString().replaceFirst("\\d\\d:\\d\\d:\\d\\d", time) + "\nversion=1";
    }

    private void append(String name) throws IOException {
        a.touches(APPEND, name);
        a.write(name, "more");
    }

    private void refused(String reason, Checkout.Tests tests) {
        assertThatThrownBy(() -> a.run(tests)).isInstanceOf(Uncacheable.class).hasMessage(reason);
    }
}
