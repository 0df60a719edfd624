package dev.rune.reactor.overlap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSnapshotTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {3, 20_000_000})
    void otherContentOfTheSameSizeAndTimeIsAChange(int size) throws IOException {
        byte[] content = new byte[size];
        Path file = Files.write(folder.resolve("data"), content);
        FileTime time = Files.getLastModifiedTime(file);
        List<FolderSnapshot> snapshots = List.of(
                FolderSnapshot.of(List.of(folder), Set.of()), FolderSnapshot.withContent(List.of(folder), Set.of()));
        assertThat(snapshots).allMatch(snapshot -> snapshot.changes().isEmpty());

        content[size - 1] = 1;
        Files.setLastModifiedTime(Files.write(file, content), time);

        assertThat(snapshots).allMatch(snapshot -> snapshot.changes().equals(Set.of(file)));
    }

    @Test
    void aPathThatAppearsIsAChangeAndASkippedFolderIsNot() throws IOException {
        Path absent = folder.resolve("target/spec");
        FolderSnapshot snapshot = FolderSnapshot.of(List.of(absent), Set.of(absent.resolve("other")));

        Files.createFile(Files.createDirectories(absent.resolve("other")).resolve("ignored"));
        Path file = Files.createFile(absent.resolve("api.json"));

        assertThat(snapshot.changes()).containsExactlyInAnyOrder(absent, file);
    }

    @Test
    void aFileThatCameAndWentIsAChange() throws IOException {
        Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
        FolderSnapshot snapshot = FolderSnapshot.of(List.of(folder), Set.of());

        Files.delete(Files.createFile(folder.resolve("brief")));

        assertThat(snapshot.changes()).containsExactly(folder);
    }

    @Test
    void anArchiverThatCutsTimesToMillisecondsHasChangedNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "text");
        Files.setLastModifiedTime(file, FileTime.from(Instant.ofEpochSecond(1, 2_500_000)));
        FolderSnapshot snapshot = FolderSnapshot.withContent(List.of(folder), Set.of());

        Files.setLastModifiedTime(file, FileTime.fromMillis(1002));

        assertThat(snapshot.changes()).isEmpty();
    }
}
