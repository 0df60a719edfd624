package dev.rune.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFolderTest {
    @TempDir
    Path folder;

    @Test
    void itIsInRunesHomeAndClearsOnlyAbandonedFolders() throws IOException {
        Path temp = folder.resolve("home/tmp");
        Path running = Files.createDirectories(temp.resolve("rune-running"));
        Path abandoned = Files.createDirectories(temp.resolve("rune-abandoned"));
        Files.setLastModifiedTime(abandoned, FileTime.fromMillis(0));

        try (TempFolder own = new TempFolder(folder.resolve("home"), folder.resolve("project"))) {
            assertThat(own.path).isDirectory().hasParentRaw(temp);
        }

        assertThat(temp.toFile().listFiles()).containsExactly(running.toFile());
    }

    @Test
    void aHomeInsideTheProjectIsLeftAlone() throws IOException {
        try (TempFolder own = new TempFolder(folder.resolve("home"), folder)) {
            assertThat(own.path).isDirectory();
            assertThat(folder).isEmptyDirectory();
        }
    }
}
