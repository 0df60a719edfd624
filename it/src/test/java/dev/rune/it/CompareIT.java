package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The trial of Rune in a project that does not have it yet. */
@Tag("matrix")
class CompareIT extends FixtureCase {
    private static final String COMPARE = "dev.rune:rune-maven-plugin:" + Environment.VERSION + ":compare";

    @Test
    void setsApartWhatIsUnsteadyNamesWhatCannotBeCachedAndLeavesTheProjectAlone() throws Exception {
        Path turn = project.home().resolveSibling("turn");
        project.withoutExtension().environment("TURN", turn.toString());
        project.module("shop")
                .jupiter()
                .file("src/main/resources/built.txt", "")
                .testThat("RandomTest", """
                    java.io.File turn = new java.io.File(System.getenv("TURN"));
                    java.nio.file.Files.writeString(java.nio.file.Path.of("target/classes/built.txt"), "at\\n" + System.nanoTime());
                    new ProcessBuilder("true").start().waitFor();
                    if (turn.createNewFile()) throw new AssertionError("only the first time");""");
        project.prepare();
        project.write("shop/target/mine.txt", "kept");
        List<String> before = files();

        Build build = project.mvn(COMPARE, "-Drune.schedule=modules").succeeded();

        assertThat(build.log())
                .contains("Build 3: Rune", "Rune gives stock Maven's results: 1 test", "<artifactId>rune-maven-plugin<")
                .containsPattern("Set apart.*\\R.*RandomTest#\\w+\\R.*shop.*jar built.txt")
                .containsPattern("Can't be cached:\\R  shop  is not cached: .*true")
                .doesNotContain("<rune.schedule>");
        assertThat(files()).isEqualTo(before);
        assertThat(project.installed()).isEmpty();
    }

    @Test
    void isRedWithTheNameOfATestThatDiffers() throws Exception {
        project.module("shop").jupiter().testThat("SteadyTest", "").testThat("WaryTest", """
            for (StackTraceElement frame : new Throwable().getStackTrace())
                if (frame.getClassName().startsWith("dev.rune.provider")) throw new AssertionError();""");

        assertThat(project.mvn("rune:compare").failed().log())
                .containsPattern("WaryTest#\\w+: passed under stock Maven, and failed under Rune")
                .doesNotContain("SteadyTest", "To keep Rune");
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.walk(project.path(""))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file + " " + file.toFile().length())
                    .sorted()
                    .toList();
        }
    }
}
