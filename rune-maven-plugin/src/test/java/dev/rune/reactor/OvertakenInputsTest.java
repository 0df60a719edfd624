package dev.rune.reactor;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OvertakenInputsTest {
    private final MojoExecution goal = new MojoExecution(new Plugin(), "jar", "default");
    private final OvertakenInputs overtaken = new OvertakenInputs(new MavenProject());

    @TempDir
    Path folder;

    @BeforeEach
    void createFile() throws IOException {
        Files.setLastModifiedTime(Files.writeString(folder.resolve("a.txt"), "old"), FileTime.fromMillis(0));
        Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
    }

    @Test
    void aChangeAfterTheGoalFails() throws Exception {
        overtaken.runReader(goal, List.of(folder), () -> {});
        Files.writeString(folder.resolve("a.txt"), "new");

        assertThatThrownBy(overtaken::check).hasMessageContainingAll("a.txt changed", "rune.overlap");
    }

    @Test
    void aFileThatCameAndWentDuringTheGoalFails() throws Exception {
        overtaken.runReader(goal, List.of(folder), () -> Files.delete(Files.createFile(folder.resolve("brief"))));

        assertThatThrownBy(overtaken::check).hasMessageContaining(folder + " changed");
    }

    @Test
    void writesThatLeaveTheSameContentAfterTheGoalPass() throws Exception {
        overtaken.runReader(goal, List.of(folder), () -> {});
        Files.writeString(folder.resolve("a.txt"), "old");
        Files.delete(Files.createFile(folder.resolve("brief")));

        assertThatNoException().isThrownBy(overtaken::check);
    }

    @Test
    void aFormattersChangesAreItsOwnButHideNoEarlierOne() throws Exception {
        overtaken.runReader(goal, List.of(folder), () -> {});
        overtaken.runWriter(goal, List.of(folder), () -> Files.writeString(folder.resolve("a.txt"), "formatted"));
        overtaken.check();

        overtaken.runReader(goal, List.of(folder), () -> {});
        Files.createFile(folder.resolve("b.txt"));
        overtaken.runWriter(goal, List.of(folder), () -> {});

        assertThatThrownBy(overtaken::check).hasMessageContaining("b.txt changed");
    }

    @Test
    void anArchiverThatCutsTimesToMillisecondsHasChangedNothing() throws Exception {
        Path file =
                Files.setLastModifiedTime(folder.resolve("a.txt"), FileTime.from(Instant.ofEpochSecond(1, 2_500_000)));

        overtaken.runReader(goal, List.of(folder), () -> Files.setLastModifiedTime(file, FileTime.fromMillis(1002)));

        assertThatNoException().isThrownBy(overtaken::check);
    }
}
