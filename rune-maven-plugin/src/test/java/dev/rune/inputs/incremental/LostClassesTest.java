package dev.rune.inputs.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostClassesTest {
    @Test
    void onlyASourceThatDeclaresItsTypeMustHaveAClass(@TempDir Path folder) throws IOException {
        Path cart = Files.writeString(folder.resolve("Cart.java"), "package shop; public final class Cart {}");
        Set<Path> sources = Set.of(
                cart,
                Files.writeString(folder.resolve("Old.java"), "/* class Old {} */ // class Old\nclass Older {}"),
                Files.writeString(folder.resolve("package-info.java"), "package shop;"));
        Path classes = folder.resolve("classes");

        assertThat(LostClasses.sourceWithoutClass(sources, classes)).contains(cart);

        Files.createFile(Files.createDirectories(classes.resolve("shop")).resolve("Cart.class"));
        assertThat(LostClasses.sourceWithoutClass(sources, classes)).isEmpty();
    }
}
