package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.RunningBuild;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminalIT extends FixtureCase {
    private static final String WHOLE_SCREEN = "\033[r";

    @Test
    void aTerminalGetsBarsBelowTheLogAndIsLeftAsItWas() throws Exception {
        project.module("a").jupiter().testThat("ATest", "Gate.await(\"../seen\");");
        String mvn = "stty rows 30 cols 100; \"$MAVEN\" -ntp \"-Dmaven.repo.local=$REPOSITORY\" test";
        project.environment("MAVEN", Environment.MAVEN.resolve("bin/mvn").toString())
                .environment("REPOSITORY", Environment.REPOSITORY.toString());
        project.environment("TERM", "xterm")
                .environment("CI", null)
                .environment("JENKINS_URL", null)
                .environment("NO_COLOR", null);

        String screen;
        try (RunningBuild build = project.startInTerminal(mvn)) {
            build.awaitLog("a  ATest#works");
            project.write("seen", "");
            screen = build.finish().succeeded().out();
        }

        assertThat(screen).contains("\033[1;24r", "building  \033[36m", "testing   ", "2/2");
        assertThat(screen.substring(screen.lastIndexOf(WHOLE_SCREEN)))
                .contains("Tests: 1 passed")
                .doesNotContain("testing   ");
        for (String plain : List.of("export NO_COLOR=1; " + mvn, mvn + " -Dstyle.color=never")) {
            Files.delete(project.path("seen"));
            try (RunningBuild build = project.startInTerminal(plain)) {
                build.awaitLog("a  ATest#works");
                project.write("seen", "");
                assertThat(build.finish().succeeded().out())
                        .contains("building  \u2588")
                        .doesNotContain("building  \033");
            }
        }
        try (RunningBuild build = project.startInTerminal(mvn + " -B")) {
            assertThat(build.finish().succeeded().out()).doesNotContain(WHOLE_SCREEN);
        }
    }
}
