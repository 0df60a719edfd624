package dev.rune.plan.shard;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardPlanTest {
    private static final long SEED = Long.getLong("seed", 20261227);
    private static final String EXECUTION = "surefire@default-test";

    @TempDir
    Path folder;

    @Test
    void shardsPartitionTheSuiteWhateverEachAgentsOrder() throws IOException {
        for (long seed = SEED; seed < SEED + 200; seed++) {
            Random random = new Random(seed);
            int count = 1 + random.nextInt(12);
            List<Group> suite = suite(random, 1 + random.nextInt(80), 1 + random.nextInt(6));
            // The timings lack some classes, have others that are gone, and may know nothing of groups.
            List<Group> earlier = Stream.concat(
                            suite.stream(), suite(random, 5, 8).stream().map(Group::renamed))
                    .filter(any -> random.nextInt(5) > 0)
                    .collect(toCollection(ArrayList::new));
            boolean timed = random.nextInt(4) > 0;
            boolean withGroups = random.nextBoolean();
            List<String> ran = new ArrayList<>();
            Set<String> fingerprints = new HashSet<>();
            for (int shard = 1; shard <= count; shard++) {
                List<Group> own = new ArrayList<>(suite);
                Collections.shuffle(own, random);
                Collections.shuffle(earlier, random);
                ShardPlan plan = plan(count, timed ? timings(earlier, withGroups) : RunTimings.NONE, own);
                fingerprints.add(plan.fingerprint());
                for (Group group : own) {
                    List<String> classes = new ArrayList<>(group.classes);
                    Collections.shuffle(classes, random);
                    if (plan.shardOf("g:" + group.module, EXECUTION, classes) == shard) {
                        ran.addAll(classes);
                    }
                }
            }
            assertThat(ran)
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(suite.stream()
                            .flatMap(group -> group.classes.stream())
                            .toList());
            assertThat(fingerprints).as("seed %d", seed).hasSize(1);
        }
    }

    /** Each suite is cut from 8 parts of one length, so the best possible split is known. */
    @Test
    void eightShardsOfASkewedSuiteEndWithinATenthOfTheBest() throws IOException {
        int best = 60_000;
        for (long seed = SEED; seed < SEED + 300; seed++) {
            Random random = new Random(seed);
            int modules = 1 + random.nextInt(20);
            double skew = 1 + random.nextInt(6);
            List<Group> suite = new ArrayList<>();
            for (int part = 0; part < 8; part++) {
                for (int left = best, millis; left > 0; left -= millis) {
                    millis = Math.min(left, 100 + (int) (best * Math.pow(random.nextDouble(), skew)));
                    suite.add(group(random, suite.size(), modules, millis));
                }
            }
            ShardPlan plan = plan(8, timings(suite, true), suite);

            Map<Integer, Integer> loads = new HashMap<>();
            suite.forEach(group -> loads.merge(
                    plan.shardOf("g:" + group.module, EXECUTION, group.classes), group.millis, Integer::sum));

            assertThat(Collections.max(loads.values())).as("seed %d", seed).isLessThanOrEqualTo(best * 11 / 10);
        }
    }

    @Test
    void modulesStayWholeWhereTheBalanceAllowsAndTakeTheirNewClasses() throws IOException {
        List<Group> suite = IntStream.range(0, 40)
                .mapToObj(i -> new Group("m" + i % 4, List.of("C" + i), 100))
                .toList();
        ShardPlan plan = plan(2, timings(suite, false), suite);

        Map<String, Set<Integer>> shards = new TreeMap<>();
        Stream.concat(suite.stream(), suite.stream().map(Group::renamed))
                .forEach(group -> shards.computeIfAbsent(group.module, first -> new HashSet<>())
                        .add(plan.shardOf("g:" + group.module, EXECUTION, group.classes)));

        assertThat(shards.values()).containsExactly(Set.of(1), Set.of(2), Set.of(1), Set.of(2));
    }

    @Test
    void withoutTimingsTheSourcesBalanceTheShardsHoweverTheyAreSaved() throws IOException {
        Set<String> fingerprints = new HashSet<>();
        for (String lineEnd : List.of("\n", "\r\n")) {
            Path sources = Files.createDirectories(folder.resolve("tests " + lineEnd.length() + "/a"));
            Map<String, Integer> tests = new TreeMap<>();
            for (int index = 1; index <= 12; index++) {
                tests.put("C" + index + "Test", 10 * index * index);
                Files.writeString(
                        sources.resolve("C" + index + "Test.java"),
                        ("@Test void é() {}" + lineEnd).repeat(10 * index * index));
            }
            Files.writeString(sources.resolve("Stray" + lineEnd.length() + "Test.java"), "@Test");
            GuessedTimes guessed = new GuessedTimes();
            guessed.add("g:m", sources.getParent(), file -> !file.toString().contains("Stray"));

            ShardPlan plan = new ShardPlan(4, guessed.asTimings(), List.of("g:m"), any -> true);

            Map<Integer, Integer> loads = new HashMap<>();
            tests.forEach((name, count) ->
                    loads.merge(plan.shardOf("g:m", EXECUTION, List.of("a." + name)), count, Integer::sum));
            assertThat(loads.values())
                    .hasSize(4)
                    .allSatisfy(load -> assertThat(load).isBetween(1550, 1700));
            fingerprints.add(plan.fingerprint());
        }
        assertThat(fingerprints).hasSize(1);
    }

    @Test
    void aModuleThatStaysWholeFollowsItsLongestExecution() throws IOException {
        String event = "{'type':'test-finished','group':'g','module':'%s','execution':'%s','class':'C','millis':%d}\n";
        RunTimings timings = RunTimings.read(write("{'type':'run-started','format':1}\n"
                + event.formatted("m", "short", 100)
                + event.formatted("m", "long", 900)
                + event.formatted("m2", "other", 1000)));
        ShardPlan plan = new ShardPlan(3, timings, List.of("g:m", "g:m2"), any -> true);

        assertThat(plan.shardOf("g:m"))
                .isEqualTo(plan.shardOf("g:m", "surefire@long", List.of("C")))
                .isNotEqualTo(plan.shardOf("g:m", "surefire@short", List.of("C")))
                .isNotEqualTo(plan.shardOf("g:m2"));
    }

    @Test
    void timingsCountSetUpAndNestedClassesInAFileAsPeopleSaveIt() throws IOException {
        Path file = write("\uFEFF{'type':'run-started','format':1}\r\n\r\n"
                + "{'type':'test-finished','group':'g','module':'m','execution':'e','class':'é.A$B','millis':5}\r\n"
                + "{'type':'test-finished','group':'g','module':'m','execution':'e','class':'M','unit':'é.A','millis':7}\r\n"
                + "{'type':'test-suite-finished','group':'g','module':'m','execution':'e','setUpMillis':{'é.A':100}}\r\n"
                + "{'type':'run-fini");

        assertThat(RunTimings.read(file).of("g:m").get("surefire@e").byClass).isEqualTo(Map.of("é.A", 112L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "" | it is empty
            <testsuite/> | does not start with Rune's event
            {'type':'run-started','format':2} | its format is 2
            {'type':'run-started','format':1}~{'ty~{'type':'x'} | line 2 is damaged
            {'type':'run-started','format':1}~{'type':'test-finished','millis':'long'} | line 2 is damaged
            """)
    void badTimingsAreRefusedWithTheCause(String content, String cause) throws IOException {
        Path file = write(content.replace('~', '\n'));
        assertThatThrownBy(() -> RunTimings.read(file)).hasMessageContainingAll(file.toString(), "rune.timings", cause);
    }

    private static ShardPlan plan(int count, RunTimings timings, List<Group> suite) {
        return new ShardPlan(
                count, timings, suite.stream().map(group -> "g:" + group.module).toList(), any -> true);
    }

    private static List<Group> suite(Random random, int groups, int modules) {
        return IntStream.range(0, groups)
                .mapToObj(i -> group(random, i, modules, random.nextInt(3) * random.nextInt(5000)))
                .toList();
    }

    private static Group group(Random random, int index, int modules, int millis) {
        List<String> classes = IntStream.range(0, random.nextInt(6) == 0 ? 3 : 1)
                .mapToObj(i -> "C" + index + "x" + i)
                .toList();
        return new Group("m" + random.nextInt(modules), classes, millis);
    }

    private RunTimings timings(List<Group> suite, boolean withGroups) throws IOException {
        StringBuilder events = new StringBuilder("{'type':'run-started','format':1}\n");
        String where = "'group':'g','module':'%s','execution':'default-test'";
        Map<String, List<List<String>>> together = new TreeMap<>();
        for (Group group : suite) {
            together.computeIfAbsent(group.module, first -> new ArrayList<>()).add(group.classes);
            group.classes.forEach(
                    name -> events.append(("{'type':'test-finished'," + where + ",'class':'%s','millis':%d}\n")
                            .formatted(group.module, name, group.millis / group.classes.size())));
        }
        if (withGroups) {
            events.append("{'type':'run-finished','executions':%s}"
                    .formatted(together.entrySet().stream()
                            .map(module -> ("{" + where + ",'together':%s}")
                                    .formatted(module.getKey(), new Gson().toJson(module.getValue())))
                            .toList()));
        }
        return RunTimings.read(write(events.toString()));
    }

    private Path write(String events) throws IOException {
        return Files.writeString(folder.resolve("my timings.json"), events.replace('\'', '"'));
    }

    private record Group(String module, List<String> classes, int millis) {
        Group renamed() {
            return new Group(module, classes.stream().map("Other"::concat).toList(), millis);
        }
    }
}
