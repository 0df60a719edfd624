package dev.rune.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.it.fixture.Build;
import dev.rune.it.fixture.Environment;
import dev.rune.it.fixture.FixtureModule;
import dev.rune.it.fixture.Xml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Slow comparisons of cached builds with stock Maven's. */
@Tag("matrix")
class CacheAgreementIT extends FixtureCase {
    private static final long SEED = Long.getLong("it.seed", 20261226);
    private static final List<String> MODULES = List.of("a", "b", "c");
    private static final List<String> INPUTS = List.of("code", "unused", "resource", "fixture", "variable");
    /** The edits that break an input, by default one of each kind. Repairs come between them. */
    private static final int FAULTS = Integer.getInteger("it.faults", INPUTS.size());

    /** Each input is right or wrong, so that earlier states come back. */
    @Test
    void afterEachRandomEditTheCachedBuildAgreesWithStock() throws Exception {
        for (int i = 0; i < MODULES.size(); i++) {
            String name = MODULES.get(i);
            String upstream = MODULES.get(Math.max(0, i - 1));
            FixtureModule module = project.module(name).jupiter().test("ATest", """
                    class ATest {
                        @Test void code() { assertEquals("right", %2$s.Code.get()); }
                        @Test void resource() throws Exception {
                            assertEquals("right", new String(getClass().getResourceAsStream("/%2$s.txt").readAllBytes())); }
                        @Test void fixture() throws Exception { assertEquals("right", Files.readString(Path.of("../fixtures/%1$s"))); }
                        @Test void variable() { assertEquals("right", System.getenv("OF_%1$s")); }
                    }""".formatted(name, upstream));
            if (i > 0) {
                module.dependsOn(upstream);
            }
            INPUTS.forEach(input -> set(name, input, "right"));
        }
        project.environment("RUNE_CACHE", "true");
        project.mvn("package").succeeded();
        Random random = new Random(SEED);
        List<String> inputsInTurn = new ArrayList<>(INPUTS);
        Collections.shuffle(inputsInTurn, random);
        Deque<Runnable> repairs = new ArrayDeque<>();
        Set<String> seen = new HashSet<>();
        int faults = 0;
        for (int edit = 0; faults < FAULTS; edit++) {
            String module = MODULES.get(random.nextInt(MODULES.size()));
            String input = inputsInTurn.get(0);
            if (random.nextInt(3) < repairs.size()) {
                repairs.remove().run();
            } else {
                faults++;
                Collections.rotate(inputsInTurn, 1);
                set(module, input, "wrong");
                repairs.add(() -> set(module, input, "right"));
            }
            String ignore = "-Dmaven.test.failure.ignore";
            Build cached = project.mvn(random.nextBoolean() ? "clean" : "validate", "package", ignore)
                    .succeeded();
            Build stock = project.stock("clean", "package", ignore);

            assertThat(cached.reports().cases())
                    .as("Edit %d of seed %d", edit, SEED)
                    .isEqualTo(stock.reports().cases());
            assertThat(cached.archives()).as("Edit %d of seed %d", edit, SEED).isEqualTo(stock.archives());
            cached.cached().forEach(hit -> seen.add("a hit"));
            cached.results().stream()
                    .filter(result -> result.endsWith("failed"))
                    .forEach(red -> seen.add("a failure"));
        }
        assertThat(seen).containsExactlyInAnyOrder("a hit", "a failure");
    }

    @Test
    void kotlinAndJavaInOneFolderAreCompiled() throws Exception {
        FixtureModule a = project.module("a")
                .property("kotlin.compiler.daemon", "false")
                .dependency(Xml.dependency("org.jetbrains.kotlin:kotlin-stdlib:2.4.21", ""))
                .plugin(Xml.plugin(
                        "org.jetbrains.kotlin:kotlin-maven-plugin:2.4.21",
                        Xml.executions(Xml.execution("process-sources", "compile", ""))))
                .file("src/main/java/a/Limit.kt", "package a\nconst val LIMIT = 1")
                .main("User", "class User { int limit = LimitKt.LIMIT; }");
        project.on(Environment.TARGET.resolve("mavens/apache-maven-3.9.16"), "3.5.6")
                .environment("RUNE_CACHE", "true");
        project.mvn("package").succeeded();

        a.file("src/main/java/a/Limit.kt", "package a\nconst val LIMIT = 2");
        Build cached = project.mvn("clean", "package", "-Drune.explain").succeeded();

        assertThat(cached.log()).contains("explain a (compile)  is not cached");
        assertThat(cached.archives())
                .isEqualTo(project.stock("clean", "package").succeeded().archives());
    }

    private void set(String module, String input, String value) {
        switch (input) {
            case "code" ->
                project.module(module)
                        .main("Code", "public class Code { public static String get() { return \"" + value + "\"; } }");
            case "unused" -> project.module(module).main("Unused", "class Unused { int " + value + "; }");
            case "resource" -> project.module(module).file("src/main/resources/" + module + ".txt", value);
            case "fixture" -> project.write("fixtures/" + module, value);
            default -> project.environment("OF_" + module, value);
        }
    }
}
