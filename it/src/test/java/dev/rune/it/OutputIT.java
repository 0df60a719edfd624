package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class OutputIT extends FixtureCase {
    @Test
    void anyOutputIsKeptAsTextInASmallHeapAndAnUnwritableHomeCostsOneWarning() throws Exception {
        project.environment("MAVEN_OPTS", "-Xmx256m")
                .environment("RUNE_HOME", project.path("pom.xml/home").toString());
        project.module("a").jupiter().inOrder().test("ATest", """
                class ATest {
                  @Test void flood() {
                    System.out.println("first");
                    String megabyte = "x".repeat(1 << 20);
                    for (int i = 0; i < 1024; i++) System.out.print(i < 512 ? megabyte + "\\n" : megabyte);
                    System.out.print("last");
                  }
                  @Test void split() { for (byte one : "\\uD83D\\uDE00".getBytes(java.nio.charset.StandardCharsets.UTF_8)) System.out.write(one); }
                }""");
        project.module("b")
                .jupiter()
                .testThat(
                        "NativeTest",
                        "new java.io.FileOutputStream(java.io.FileDescriptor.out).write(\"from C\\n\".getBytes());")
                .test("OddTest", """
                class OddTest {
                  static final String ODD = "\\0\\u001b[2J\\uFFFE\\uD800]]><script>";
                  @TestFactory List<DynamicTest> made() { return List.of(DynamicTest.dynamicTest("a" + ODD, () -> { System.out.print(ODD); fail(ODD); })); }
                }""");

        Build build = project.mvn("test").failed();

        assertThat(build.summary()).containsExactly("a SUCCESS", "b FAILURE");
        assertThat(build.reports().outputOf("a.ATest", "flood"))
                .startsWith("first")
                .endsWith("last")
                .contains("[Rune cut 1,0")
                .hasSizeLessThan(5 << 20);
        assertThat(build.reports().outputOf("a.ATest", "split")).isEqualTo("\uD83D\uDE00");
        assertThat(build.reports().outputOf("b.NativeTest", "works")
                        + build.reports().outputOf("b.OddTest", "made()[1]"))
                .contains("from C");
        assertThat(build.result("b.OddTest#made[1]").get("message").getAsString())
                .endsWith("]]><script>");
        assertThat(build.log()).doesNotContain("\u001b[2J", "\0", "Corrupted").containsOnlyOnce("Rune cannot remember");
        build.reports().assertValid();
    }
}
