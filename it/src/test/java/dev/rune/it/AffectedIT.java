package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Xml;
import java.util.List;
import org.junit.jupiter.api.Test;

/** AffectedTest has the kinds of change, of edge and of repository. */
class AffectedIT extends FixtureCase {
    @Test
    void dependentsAreTestedUpstreamIsOnlyBuiltAndTheRestIsLeftAlone() throws Exception {
        project.rootExtras(
                "<profiles><profile><id>docs</id><properties><rune.affected.ignore>docs</rune.affected.ignore></properties></profile></profiles>");
        project.module("bom").packaging("pom");
        project.module("base").jupiter().testThat("ATest", "fail();");
        project.module("core").jupiter().dependsOn("base").testThat("ATest", "");
        project.module("app").jupiter().dependsOn("core").testThat("ATest", "");
        project.module("apart")
                .jupiter()
                .testThat("ATest", "")
                .extras("<dependencyManagement><dependencies>"
                        + Xml.dependency(project.coordinates("bom"), "<type>pom</type><scope>import</scope>")
                        + "</dependencies></dependencyManagement>");
        project.commit();
        project.module("core").main("Added", "class Added {}");
        project.write("docs/guide.md", "text");
        project.commit();

        Build build = project.mvn("verify", "-Pdocs", "-Drune.affected").succeeded();

        assertThat(build.results()).containsExactly("core.ATest#works passed", "app.ATest#works passed");
        assertThat(build.summary()).containsExactly("base SUCCESS", "core SUCCESS", "app SUCCESS");
        assertThat(project.path("apart/target")).doesNotExist();

        project.module("bom").property("changed", "yes");
        assertThat(project.mvn("test", "-Pdocs", "-Drune.affectedDirect=HEAD~1")
                        .succeeded()
                        .ran())
                .containsExactly("apart", "core");
        List<String> list = project.mvn("-q", "rune:affected", "-Drune.affected=HEAD")
                .succeeded()
                .printed();
        assertThat(list).containsExactly(":bom,:apart");
        assertThat(project.mvn("validate", "-pl", list.get(0)).succeeded().summary())
                .containsExactly("bom SUCCESS", "apart SUCCESS");
        assertThat(project.mvn("test", "-Drune.affected=nowhere").failed().log())
                .contains("The git base nowhere does not exist");
    }
}
