package dev.rune.maven.surefire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.maven.GoalConfiguration;
import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.api.Test;

class KnownParametersTest {
    @Test
    void theManualAccountsForEachOnce() throws Exception {
        String page = Files.readString(Path.of("../src/site/markdown/compatibility.md"));
        String section = page.substring(page.indexOf("## Surefire's parameters"), page.indexOf("## Builds that"));

        assertThat(Pattern.compile("(?m)^\\| `[^|]*")
                        .matcher(section)
                        .results()
                        .flatMap(cell -> Pattern.compile("`(\\w+)`")
                                .matcher(cell.group())
                                .results())
                        .map(name -> name.group(1)))
                .containsExactlyInAnyOrderElementsOf(KnownParameters.NAMES);
    }

    @Test
    void aNewParameterCountsOnlyIfItIsSet() throws Exception {
        assertThat(
                        firstUnknown(
                                "<argLine>-ea</argLine><idle default-value='false'>${unset}</idle><same default-value='1'>1</same>"))
                .isEmpty();
        assertThat(firstUnknown("<given default-value='false'>${set}</given>")).contains("given");
        assertThat(firstUnknown("<nested><item/></nested>")).contains("nested");
    }

    @SuppressWarnings("deprecation")
    private static Optional<String> firstUnknown(String parameters) throws Exception {
        MavenProject project = new MavenProject();
        project.setFile(new File("pom.xml").getAbsoluteFile());
        project.getProperties().setProperty("set", "true");
        MavenSession session = new MavenSession(null, new DefaultMavenExecutionRequest(), null, List.of(project));
        MojoExecution goal = new MojoExecution(null, "test", "default-test");
        goal.setConfiguration(
                Xpp3DomBuilder.build(new StringReader("<configuration>" + parameters + "</configuration>")));
        return KnownParameters.firstUnknown(new GoalConfiguration(session, goal));
    }
}
