package dev.rune.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.maven.model.Resource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopiedResourcesTest {
    private final Resource resource = new Resource();

    @TempDir
    private Path module;

    @BeforeEach
    void copyOneFile() throws IOException {
        resource.setDirectory("my resources");
        write("my resources/data/a.txt", "one");
        write("classes/data/a.txt", "one");
        assertThat(isInPlace()).isTrue();
    }

    @Test
    void anEditOfTheSameSizeAndTimeNeedsCopying() throws IOException {
        Path edited = write("my resources/data/a.txt", "two");
        Files.setLastModifiedTime(edited, Files.getLastModifiedTime(module.resolve("classes/data/a.txt")));

        assertThat(isInPlace()).isFalse();
    }

    @Test
    void aNewFileNeedsCopyingUnlessTheIncludesNameOnlyOthers() throws IOException {
        write("my resources/.hidden", "");
        assertThat(isInPlace()).isFalse();

        resource.addInclude("data/a.txt");
        resource.addInclude("absent.txt");
        assertThat(isInPlace()).isTrue();

        resource.addInclude("*");
        assertThat(isInPlace()).isFalse();
    }

    @Test
    void aFileThatBecameExecutableNeedsCopying() throws IOException {
        Files.setPosixFilePermissions(
                module.resolve("my resources/data/a.txt"), PosixFilePermissions.fromString("rwx------"));

        assertThat(isInPlace()).isFalse();
    }

    @Test
    void theCopyMustBeUnderTheTargetPath() throws IOException {
        resource.setTargetPath("META-INF");
        assertThat(isInPlace()).isFalse();

        write("classes/META-INF/data/a.txt", "one");
        assertThat(isInPlace()).isTrue();
    }

    @Test
    void filteringIsLeftToThePluginUnlessThereIsNoFolder() throws IOException {
        resource.setFiltering(true);
        assertThat(isInPlace()).isFalse();

        resource.setDirectory("absent");
        assertThat(isInPlace()).isTrue();
    }

    @Test
    void aLinkIsLeftToThePlugin() throws IOException {
        Files.createSymbolicLink(module.resolve("my resources/more"), Path.of("data"));

        assertThat(isInPlace()).isFalse();
    }

    private boolean isInPlace() throws IOException {
        return CopiedResources.isInPlace(resource, module, module.resolve("classes"));
    }

    private Path write(String name, String content) throws IOException {
        Files.createDirectories(module.resolve(name).getParent());
        return Files.writeString(module.resolve(name), content);
    }
}
