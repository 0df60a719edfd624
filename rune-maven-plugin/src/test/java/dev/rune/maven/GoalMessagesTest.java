package dev.rune.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.report.BuildProblem;
import dev.rune.report.failure.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoalMessagesTest {
    private final GoalMessages messages = new GoalMessages(
            "core",
            "compiler:compile",
            (file, line) -> new Place(file.getFileName().toString(), line, line, List.of()));

    @Test
    void eachErrorOfACompilerIsAProblemWithItsPlace(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(
                Files.createDirectory(folder.resolve("my v1.2 code")).resolve("A.java"));

        List<BuildProblem> problems = messages.ofCompiler(
                "warnings found and -Werror specified\r\n%s:[3,5] cannot find symbol\r\n  symbol: B\r\n%1$s:[4] error: forked\r\nfile://%1$s:5:1 Kotlin's\r\n/gone/C.java:[1,1] quoted"
                        .formatted(file));

        assertThat(problems)
                .extracting(problem -> problem.place.map(Place::toString).orElse("nowhere") + " " + problem.message)
                .containsExactly(
                        "nowhere warnings found and -Werror specified",
                        "A.java:3 cannot find symbol\n  symbol: B",
                        "A.java:4 forked",
                        "A.java:5 Kotlin's\n/gone/C.java:[1,1] quoted");
    }
}
