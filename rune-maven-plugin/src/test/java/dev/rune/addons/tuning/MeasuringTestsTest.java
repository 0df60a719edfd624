package dev.rune.addons.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.session.Warmth;
import dev.rune.tuning.JitOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuringTestsTest {
    private static final String ALLOCATION =
            "class Garbage { long of(com.sun.management.ThreadMXBean jvm) { return jvm.getThreadAllocatedBytes(1); } }";
    private static final String STOPWATCH = "class Speed { long now = System.nanoTime(); }";

    @TempDir
    Path folder;

    @Test
    void aTimeLimitCountsForTheClassesThatHoldOrInheritIt() throws IOException {
        Path tests = compiled("""
                @interface Limit { int timeout(); }
                class Base { class Inner { @Limit(timeout = 1) void works() {} } }
                class Middle extends Base {}
                class Heir extends Middle {}
                class Plain { String text = "no timeout here"; }""");
        Files.write(tests.resolve("Damaged.class"), new byte[3]);

        assertThat(timed(tests)).contains(Set.of("Limit", "Base", "Middle", "Heir"));
    }

    @Test
    void aTestOfAllocationOrSpeedLeavesTheWholeJvmUntuned() throws IOException {
        assertThat(timed(compiled(ALLOCATION))).isEmpty();
        assertThat(timed(compiled(STOPWATCH))).isEmpty();
    }

    @Test
    void aProgramCountsOnlyIfATestCouldRunIt() throws IOException {
        String program = "class Race { public static void main(String[] args) { System.nanoTime(); } }";

        assertThat(timed(compiled(program))).isPresent();
        assertThat(timed(compiled(program + " class Caller { void works() { Race.main(null); } }")))
                .isEmpty();
        assertThat(timed(compiled("@Deprecated " + program))).isEmpty();
        assertThat(timed(compiled(program.replace("Race", "Race extends Thread"))))
                .isEmpty();
    }

    @Test
    void helpersCountForAllocationButNotForTheClockThatMainCodeReads() throws IOException {
        Path noTests = folder.resolve("absent");

        assertThat(timed(noTests, compiled(ALLOCATION))).isEmpty();
        assertThat(timed(noTests, compiled(STOPWATCH))).contains(Set.of());
    }

    @Test
    void aSuiteThatDeclaresVeryManyTestsIsNotTuned() throws IOException {
        String suite =
                "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface RepeatedTest { int value(); }"
                        + " class Many { @RepeatedTest(15000) void one() {} @RepeatedTest(%d) void other() {} }";

        assertThat(timed(compiled(suite.formatted(1)))).isPresent();
        assertThat(timed(compiled(suite.formatted(15000)))).isEmpty();
    }

    @Test
    void theUsersOwnFlagsWin() {
        assertThat(List.of("-Xmx1g -XX:-TieredCompilation", "-Xint", "'-XX:TieredStopAtLevel=1'", "@options.txt"))
                .allMatch(JitOptions::userHasChosen);
        assertThat(List.of("", "@{argLine} -Xmx1g", "-Dmail=a@b", "-Xinternalversion"))
                .noneMatch(JitOptions::userHasChosen);
    }

    private static Optional<Set<String>> timed(Path tests, Path... helpers) throws IOException {
        return new MeasuringTests(new Warmth()).timedClasses(tests, List.of(helpers));
    }

    private Path compiled(String source) throws IOException {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path file = Files.writeString(classes.resolve("Source.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                .isZero();
        return classes;
    }
}
