package dev.rune.maven.affected;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.option.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedLinesTest {
    private static final String TEN_LINES = IntStream.rangeClosed(1, 10)
            .mapToObj(line -> "int field" + line + ";\n")
            .collect(joining());

    @TempDir
    Path folder;

    private Git git;

    @BeforeEach
    void commitFourFiles() throws IOException {
        git = new Git(folder, Map.of("PATH", System.getenv("PATH")));
        git.call("init", "-q");
        for (String name : List.of("Edited", "Moved", "Resaved", "Same")) {
            write(name, TEN_LINES.replace("field", name));
        }
        commit();
    }

    @Test
    void followsRenamesAndTakesNewFilesWhateverTheConfigurationSays() throws IOException {
        write(
                "Edited",
                "++ b/x\n"
                        + TEN_LINES
                                .replace("field", "Edited")
                                .replace("Edited3", "other")
                                .replace("int Edited9;\n", ""));
        commit();
        Files.delete(folder.resolve("my shop/Moved.java"));
        write("Re\"named", TEN_LINES.replace("field", "Moved").replace("Moved5", "other"));
        write("Resaved", TEN_LINES.replace("field", "Resaved").replace("\n", "\r\n"));
        write("New[1]", "a\nb");
        Files.writeString(folder.resolve(".gitattributes"), "*.java -diff\n");
        for (String setting : List.of("diff.noprefix", "diff.mnemonicPrefix", "color.ui")) {
            git.call("config", setting, setting.equals("color.ui") ? "always" : "true");
        }
        git.call("config", "diff.interHunkContext", "9");
        String before = git.call("status", "--porcelain") + git.call("count-objects");

        ChangedLines changed = ChangedLines.since(
                "HEAD~1",
                git,
                folder.resolve("my shop"),
                List.of("Edited.java", "Re\"named.java", "Resaved.java", "Same.java", "New[1].java"));

        assertThat(changed.byFile).hasToString("{Edited.java={1, 4}, New[1].java={1, 2}, Re\"named.java={5}}");
        assertThat(git.call("status", "--porcelain") + git.call("count-objects"))
                .isEqualTo(before);
    }

    @Test
    void whatTheBaseHasGainedSinceIsNoChange() throws IOException {
        git.call("branch", "work");
        write("Same", "rewritten\n");
        commit();
        git.call("tag", "ahead");
        git.call("checkout", "-q", "work");

        assertThat(ChangedLines.since("ahead", git, folder, List.of("my shop/Same.java")).byFile)
                .isEmpty();
    }

    @Test
    void aBaseThatCannotBeFoundIsNoEmptyChange() {
        assertThatThrownBy(() -> ChangedLines.since("origin/main", git, folder, List.of()))
                .hasMessageContaining("origin/main does not exist");
        Git inRequest = new Git(folder, Map.of("PATH", System.getenv("PATH"), "CHANGE_TARGET", "release"));
        assertThatThrownBy(() -> ChangedLines.check(inRequest, Option.BARE))
                .hasMessageContaining("lacks the pull request's target release");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("my shop")).resolve(name + ".java"), text);
    }

    private void commit() throws IOException {
        git.call("add", "--all");
        git.call("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "change");
    }
}
