package dev.rune.provider.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.model.Survey;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassGroupsTest {
    @TempDir
    Path folder;

    @Test
    void classesThatNeedEachOtherAreGrouped() throws IOException {
        Survey survey = survey(
                """
                class Plain { static class Inner {} }
                class Alone {}
                @Isolated class Lonely {}
                interface Locking { @ResourceLock("a") @ResourceLock("b") default void locked() {} }
                class Inherits implements Locking {}
                @org.junit.runners.Suite.SuiteClasses(Member.class) class All {}
                class Member {}
                class First { @Test(groups = "db.up") void up() {} }
                class Second { @Test(dependsOnGroups = {"db.*", "("}) void second() {} }
                class Third { @Test(dependsOnMethods = {"Second.second", "own"}) void third() {} }
                class Own { @Test(dependsOnMethods = "other") void own() {} }""",
                "Plain",
                "Alone",
                "Plain$Inner",
                "Lonely",
                "Inherits",
                "All",
                "Member",
                "First",
                "Second",
                "Third",
                "Own");

        assertThat(survey.obstacle).isEmpty();
        assertThat(survey.groups)
                .map(group -> String.join(" ", group))
                .containsExactly(
                        "Plain Plain$Inner", "Alone", "Lonely Inherits", "All Member", "First Second Third", "Own");
    }

    @Test
    void whatActsOnTheWholeSuiteOrCannotBeReadIsAnObstacle() throws IOException {
        assertThat(survey("class Base { @BeforeSuite void up() {} } class Heir extends Base {}", "Heir").obstacle)
                .isEqualTo("Heir has TestNG's @BeforeSuite");
        assertThat(survey("", "Absent").obstacle).contains("Absent can't be read");
    }

    private Survey survey(String source, String... classes) throws IOException {
        Path file = Files.writeString(
                folder.resolve("Source.java"),
                "import org.testng.annotations.*; import org.junit.jupiter.api.parallel.*;" + source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, file.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return ClassGroups.of(List.of(classes), loader);
        }
    }
}
