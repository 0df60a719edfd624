package dev.rune.extension.watch.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuthorshipTest {
    private static final Path ROOT = Path.of("/project");

    private final Layout layout = new Layout(ROOT, ROOT.resolve(".mvn"));
    private final Authorship authorship = new Authorship(layout, file -> file.endsWith("traced"));
    private final List<Path> loops = new ArrayList<>();

    @Test
    void savesToAnInputAlwaysCutTheRoundWhileTestsAreTraced() {
        assertThat(rounds(6, "src/test/resources/data", false)).containsOnly("cut");
        assertThat(rounds(1, "src/test/resources/traced", false)).containsOnly("nothing");
        assertThat(authorship.judge(edit("src/test/resources/traced"), 0)).isEqualTo(Authorship.Finding.SAVE);
    }

    @Test
    void aFileThatUntracedTestsRewriteStopsCausingRounds() {
        assertThat(rounds(6, "src/test/resources/data", true))
                .containsExactly("cut", "cut", "another", "another", "nothing", "nothing");
        assertThat(loops).hasSize(1);
        assertThat(authorship.judge(edit("src/test/resources/data"), 5000)).isEqualTo(Authorship.Finding.SAVE);
    }

    @Test
    void sourcesAndPomsAreNeverTakenForTheBuildsOwn() {
        layout.addSources(ROOT.resolve("src/main/java"));

        assertThat(rounds(6, "src/main/java/A.java", true)).containsOnly("cut");
        assertThat(rounds(6, "pom.xml", true)).containsOnly("cut");
    }

    @Test
    void aNewFileOutsideTheInputsIsASaveUnlessUntracedTestsMayHaveMadeIt() {
        for (boolean untraced : List.of(false, true)) {
            authorship.roundBegins();
            authorship.anyUntracedTests = untraced;
            authorship.judge(new FileChange(ROOT.resolve(untraced + ".txt"), FileChange.Kind.NEW), 0);

            assertThat(authorship.roundEnded(true, 0, loops::add)).hasSize(untraced ? 0 : 1);
        }
        assertThat(rounds(2, "true.txt", true)).containsOnly("nothing");
        assertThat(rounds(1, "lombok.config", false)).containsOnly("another");
        assertThat(authorship.judge(edit("true.txt"), 0)).isEqualTo(Authorship.Finding.SAVE);
    }

    /** Changes the file in each of several rounds, and says what came of it. */
    private List<String> rounds(int count, String file, boolean untraced) {
        List<String> outcomes = new ArrayList<>();
        while (outcomes.size() < count) {
            authorship.roundBegins();
            authorship.anyUntracedTests = untraced;
            boolean cut = authorship.judge(edit(file), 0) == Authorship.Finding.SAVE;
            boolean another = !authorship.roundEnded(!cut, 0, loops::add).isEmpty();
            outcomes.add(cut ? "cut" : another ? "another" : "nothing");
        }
        return outcomes;
    }

    private static FileChange edit(String file) {
        return new FileChange(ROOT.resolve(file), FileChange.Kind.EDITED);
    }
}
