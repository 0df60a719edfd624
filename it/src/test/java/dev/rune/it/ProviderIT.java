package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.Xml;
import dev.rune.model.Attempt;
import dev.rune.model.Batch;
import dev.rune.model.TestCase;
import dev.rune.wire.JvmListener;
import dev.rune.wire.JvmServer;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ProviderIT extends FixtureCase {
    private static final String ROWS = """
            class RowsTest {
                @ParameterizedTest(name = "same") @ValueSource(strings = {"x", "y", "z"})
                void row(String value) throws Exception { Files.createFile(Paths.get("target/ran-" + value)); }
                @Test void other() { fail(); }
            }""";

    @Test
    void oneParameterRowRunsAgainByItsIdInAFreshJvm() throws Exception {
        project.module("a").jupiter().test("RowsTest", ROWS);
        String id = project.mvn("test").failed().events("test-finished").stream()
                .filter(event -> event.get("name").getAsString().equals("row[2]"))
                .map(event -> event.get("id").getAsString())
                .findFirst()
                .orElseThrow();
        List<String> heard = new CopyOnWriteArrayList<>();
        Path ticket = project.path("ticket");

        // The test takes the extension's place, and hands the JVM one batch.
        try (JvmServer server = new JvmServer(
                (fork, properties) -> listener(new Batch(Batch.Kind.TEST_IDS, List.of(id)), heard),
                error -> heard.add(error.toString()))) {
            server.ticket().write(ticket);
            Path agent = Environment.installed("rune-surefire-provider", ".jar");
            project.stock("clean", "test", "-DargLine='-javaagent:" + agent + "=" + ticket.toUri() + "'")
                    .succeeded();
        }

        assertThat(heard).containsExactly(id + " PASSED", "batchFinished", "jvmFinished");
        assertThat(project.path("a/target").toFile().list((folder, name) -> name.startsWith("ran-")))
                .containsExactly("ran-y");
    }

    @Test
    void theProviderRunsAloneAndSaysWhatItLacks() throws Exception {
        String alone = Xml.plugin(
                "maven-surefire-plugin:${surefire.version}",
                "<dependencies>" + Xml.dependency("dev.rune:rune-surefire-provider:" + Environment.VERSION, "")
                        + "</dependencies>");
        project.withoutExtension()
                .module("a")
                .jupiter()
                .uses("org.junit.platform:junit-platform-launcher:1.14.4")
                .plugin(alone)
                .test("RowsTest", ROWS);
        project.module("old")
                .jupiter()
                .uses("org.junit.platform:junit-platform-launcher:1.14.4")
                .plugin(alone)
                .property("surefire.version", "2.22.2")
                .testThat("OldTest", "");
        project.module("bare").jupiter().plugin(alone).testThat("BareTest", "");

        Build build = project.mvn("-fae", "test").failed();

        assertThat(build.summary()).containsExactly("a FAILURE", "old SUCCESS", "bare FAILURE");
        assertThat(build.reports().cases())
                .containsExactlyInAnyOrder(
                        "a.RowsTest#row(String)[1] passed",
                        "a.RowsTest#row(String)[2] passed",
                        "a.RowsTest#row(String)[3] passed",
                        "a.RowsTest#other failure",
                        "old.OldTest#works passed");
        assertThat(build.log())
                .contains("dev.rune.provider.RuneProvider", "<artifactId>junit-platform-launcher</artifactId>");
    }

    private static JvmListener listener(Batch batch, List<String> heard) {
        Queue<Batch> batches = new ArrayDeque<>(List.of(batch));
        return (JvmListener) Proxy.newProxyInstance(
                JvmListener.class.getClassLoader(), new Class<?>[] {JvmListener.class}, (self, method, arguments) -> {
                    if (method.getName().equals("testFinished")) {
                        heard.add(((TestCase) arguments[0]).id() + " " + ((Attempt) arguments[1]).outcome());
                    } else if (method.getName().matches("(batch|jvm)Finished")) {
                        heard.add(method.getName());
                    }
                    return method.getName().equals("nextBatch") ? batches.poll() : null;
                });
    }
}
