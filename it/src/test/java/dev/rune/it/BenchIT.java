package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.FixtureModule;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("matrix")
class BenchIT extends FixtureCase {
    private static final String BRIEFLY = "-Drune.args=-f 1 -wi 0 -i 1 -bm ss";

    @Test
    void benchmarksRunAfterTheBuildUntunedAndAreRedIfTheyThrow() throws Exception {
        benchmarks(
                        "a",
                        "@Benchmark public void fast() { if (!new java.io.File(\"../b/target/test-classes/b/Speed.class\").exists()) throw new Error(); }"
                                + " @Benchmark public void fastest() { throw new IllegalStateException(\"broken\"); }")
                .jupiter()
                .testThat("ATest", "fail();");
        benchmarks("b", "@Benchmark public void fast() {}");

        Build build = project.mvn("rune:bench", "-fae", BRIEFLY).failed();

        assertThat(build.results())
                .containsExactly("a.Speed#fast passed", "a.Speed#fastest failed", "b.Speed#fast passed");
        assertThat(build.log()).contains("IllegalStateException: broken").containsPattern("(?m)^b.Speed.fast +ss +\\d");
        assertThat(measured("target/rune/bench.json")).containsExactly("a.Speed.fast", "b.Speed.fast");
        assertThat(project.read("target/rune/bench.json")).doesNotContain("-XX:", "\"-ea", "-javaagent");

        project.mvn(
                        "rune:bench",
                        "-Drune.filter=a.Speed#fast",
                        "-Drune.exact",
                        BRIEFLY + " -rf json -rff own.json fastest")
                .succeeded();
        assertThat(measured("own.json")).containsExactly("a.Speed.fast");
    }

    @Test
    void findingNoneIsRedAndSaysWhy() throws Exception {
        project.module("plain");
        project.module("a")
                .uses("org.openjdk.jmh:jmh-core:1.37")
                .test("Speed", "public class Speed { @org.openjdk.jmh.annotations.Benchmark public void fast() {} }");

        assertThat(project.mvn("rune:bench").failed().log())
                .contains("a.Speed has @Benchmark methods, but JMH's generator has not run");
        assertThat(project.mvn("rune:bench", "-pl", "plain").failed().log()).contains("has found no JMH benchmark");
    }

    private FixtureModule benchmarks(String module, String methods) {
        // Another test may be running JMH.
        return project.module(module)
                .surefire("<argLine>-Djmh.ignoreLock=true</argLine>")
                .uses("org.openjdk.jmh:jmh-core:1.37", "org.openjdk.jmh:jmh-generator-annprocess:1.37")
                .property("maven.compiler.proc", "full")
                .test("Speed", "import org.openjdk.jmh.annotations.Benchmark; public class Speed { " + methods + " }");
    }

    private List<String> measured(String file) throws IOException {
        return JsonParser.parseString(project.read(file)).getAsJsonArray().asList().stream()
                .map(result -> result.getAsJsonObject().get("benchmark").getAsString())
                .toList();
    }
}
