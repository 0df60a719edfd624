package dev.rune.it.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rune.it.fixture.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Times builds after one method's body is edited, and the cost of recording. The profile {@code benchmark} runs it by name. */
class EditBenchmark {
    /** A source's path, a colon, and the text in it that ends with the opening brace of a method. */
    private static final String[] EDIT = System.getProperty(
                    "benchmark.edit", "m6/src/main/java/m6/Edited.java:edited() {")
            .split(":", 2);

    /** Maven's arguments that choose one test class. */
    private static final List<String> ONE_CLASS =
            List.of(System.getProperty("benchmark.oneClass", "-Dtest=EditedTest -pl m6 -am")
                    .split(" "));

    /** A user does not build again at once. Meanwhile a daemon's work ends, which would slow the next contender. */
    private static final long THINKING_MILLIS = 2000;

    /** A daemon's own code is slow for its first builds. */
    private static final int DAEMON_WARM_UPS = 4;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path scratch;

    private final Map<Contender, Path> checkouts = new HashMap<>();
    private int edits;

    @Test
    void impactedTestsLeaveTheReportsOfAWholeRun() throws Exception {
        Contender impacted = Contender.rune().with(", impacted", "-Drune.impacted");
        new Race(
                "one method edited, all tests",
                List.of(Contender.stock(), impacted),
                (contender, round) -> afterEdit(contender, List.of()));
    }

    @Test
    void oneClassRunsTheSameTests() throws Exception {
        new Race(
                "one method edited, one class",
                List.of(Contender.stock(), Contender.rune()),
                (contender, round) -> afterEdit(contender, ONE_CLASS));
    }

    @Test
    void oneClassRunsTheSameTestsUnderMvnd() throws Exception {
        assumeTrue(!Daemons.MVND.isEmpty(), "Set benchmark.mvnd to the path of mvnd");
        try (Daemons daemons = new Daemons(scratch)) {
            new Race(
                    "one method edited, one class, in a daemon",
                    daemons.of(Contender.stock(), Contender.rune()),
                    (contender, round) -> {
                        for (int left = round == 0 ? DAEMON_WARM_UPS : 0; left > 0; left--) {
                            afterEdit(contender, ONE_CLASS);
                        }
                        Thread.sleep(THINKING_MILLIS);
                        return afterEdit(contender, ONE_CLASS);
                    });
        }
    }

    @Test
    void aRecordedBuildRunsTheSameTests() throws Exception {
        Contender plain = Contender.rune();
        List<Contender> contenders = List.of(
                plain,
                plain.with(", for impact", "-Drune.impacted"),
                plain.with(", for the cache", "-Drune.cache", "-Drune.cache.goals=false"));
        // A new limit is a new key, so that every test runs.
        new Race(
                "recording, against Rune without",
                contenders,
                (contender, round) -> afterEdit(contender, List.of("-Drune.timeout=" + (round + 1) + "h")));
    }

    private Measurement afterEdit(Contender contender, List<String> more) throws Exception {
        Path checkout = checkoutOf(contender);
        Path source = checkout.resolve(EDIT[0]);
        String text = Files.readString(source).replaceFirst("\n[ \t]*String.valueOf\\(\\d+\\);", "");
        assertThat(text).as("benchmark.edit").contains(EDIT[1]);
        // The line is indented as the next is, since a project's formatter may check it.
        int end = text.indexOf(EDIT[1]) + EDIT[1].length();
        String indent = text.substring(end).replaceFirst("(?s)\r?\n?([ \t]*).*", "$1");
        Files.writeString(
                source,
                text.substring(0, end) + "\n" + indent + "String.valueOf(" + ++edits + ");" + text.substring(end));
        List<String> arguments = new ArrayList<>(Race.goals("test"));
        arguments.replaceAll(goal -> goal.equals("test") && !contender.isPeer() ? "rune:test" : goal);
        arguments.add("-Dsurefire.failIfNoSpecifiedTests=false");
        arguments.addAll(more);
        return Measurement.of(contender, checkout, arguments);
    }

    /** Each contender has a checkout of its own, so that none disturbs what another has built. */
    private Path checkoutOf(Contender contender) throws IOException {
        if (!checkouts.containsKey(contender)) {
            Path folder = scratch.resolve("checkout" + checkouts.size());
            checkouts.put(
                    contender,
                    Race.PROJECT.isEmpty() ? generated(folder) : Race.copyOfProject(folder.resolve("project")));
        }
        return checkouts.get(contender);
    }

    private static Path generated(Path folder) throws IOException {
        Fixture project = new Fixture(folder);
        Shape.WIDE_FAN.generate(project);
        project.module("m6")
                .main("Edited", "class Edited { static void edited() {} }")
                .testThat("EditedTest", "Edited.edited();");
        return project.path("");
    }
}
