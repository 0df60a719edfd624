package dev.rune.extension.watch.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.report.files.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTreeTest {
    @TempDir
    Path root;

    private final FileTree tree = new FileTree(folder -> {});

    @Test
    void contentDecidesWhatHasChanged() throws IOException {
        Layout layout = new Layout(root, root.resolve(".mvn"));
        write("src/main/java/A.java", "one");
        write("src/main/java/B.java", "one");
        write("src/main/java/sub/C.java", "one");
        write("src/main/java/sub2/D.java", "one");
        tree.look(root, layout);

        write("src/main/java/A.java", "two");
        Files.setLastModifiedTime(root.resolve("src/main/java/B.java"), FileTime.fromMillis(1));
        Folders.remove(root.resolve("src/main/java/sub"));
        write("src/main/resources/caf e.txt", "");

        assertThat(changes(root.resolve("src/main/java/sub"), layout)).containsExactly("GONE C.java");
        assertThat(changes(root, layout)).containsExactlyInAnyOrder("EDITED A.java", "TOUCHED B.java", "NEW caf e.txt");
        assertThat(changes(root, layout)).isEmpty();
    }

    @Test
    void swapFilesAndBuildFoldersAreNotWatchedUnlessATestReadsThem() throws IOException {
        Layout layout = new Layout(root, root.resolve(".mvn"));
        layout.leaveOut(root.resolve("build"));
        layout.addFile(root.resolve(".git/HEAD"));
        for (String name : List.of(
                "src/.A.java.swp",
                "src/A.java~",
                "src/.#A.java",
                "src/4913",
                "src/A.java___jb_tmp___",
                "src/A.java.tmp.123.456",
                "m/target/A.class",
                "build/A.class",
                ".git/index",
                ".git/HEAD",
                "watch.log",
                "src/test/resources/server.log",
                "src/main/java/target/A.java")) {
            write(name, "");
        }

        assertThat(layout.places().stream().flatMap(place -> changes(place, layout).stream()))
                .containsExactlyInAnyOrder("NEW HEAD", "NEW server.log", "NEW A.java");
    }

    @Test
    void aSaveIsFoundByEventsAlsoInAFolderThatHasBeenReplaced() throws Exception {
        write("project/src/a/A.java", "one");
        Layout layout = new Layout(root.resolve("project"), root.resolve("project/.mvn"));
        Triggered listener = new Triggered();
        try (Saves saves = new Saves(layout, new TestWrites(root.resolve("writes")), listener)) {
            saves.start();
            Files.move(root.resolve("project/src/a"), root.resolve("away"));
            write("project/src/a/A.java", "two");
            listener.saves.acquire();
            saves.sweep();
            saves.beginRound();
            saves.endRound(true);
            listener.saves.drainPermits();

            write("project/src/a/A.java", "three");

            assertThat(listener.saves.tryAcquire(9, TimeUnit.SECONDS))
                    .as("before the safety sweep")
                    .isTrue();
            assertThat(saves.beginRound())
                    .extracting(change -> change.file)
                    .containsExactly(root.resolve("project/src/a/A.java"));
        }
    }

    private List<String> changes(Path place, Layout layout) {
        try {
            return tree.look(place, layout).stream()
                    .map(change -> change.kind + " " + change.file.getFileName())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    private static final class Triggered implements Saves.Listener {
        final Semaphore saves = new Semaphore(0);

        @Override
        public void saved() {
            saves.release();
        }

        @Override
        public void remark(String text) {}

        @Override
        public void failed(IOException cause) {
            saves.release();
        }
    }
}
