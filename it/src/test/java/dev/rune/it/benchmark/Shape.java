package dev.rune.it.benchmark;

import dev.rune.it.fixture.Fixture;
import dev.rune.it.fixture.FixtureModule;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;

/** The generated reactors. In the first four a class either computes or sleeps, and classes differ in length. */
enum Shape {
    DEEP_CHAIN,
    WIDE_FAN,
    DOMINANT_MODULE,
    WAITING_SUITES,
    CRYPTOGRAPHY,
    NUMBERS,
    MANY_TESTS;

    /** Those in which builders differ. The others are one module, and show what tuning and Rune's own work cost. */
    static final Set<Shape> OF_MODULES = EnumSet.range(DEEP_CHAIN, WAITING_SUITES);

    private static final String KEYS = """
            class KeysTest {
              @RepeatedTest(8) void powers() {
                var modulus = new java.math.BigInteger(2048, new Random(1)).setBit(0);
                var value = modulus.shiftRight(3);
                for (int i = 0; i < 100; i++) value = value.modPow(modulus, modulus).add(java.math.BigInteger.TEN);
                assertEquals(1, value.signum());
              }
              @RepeatedTest(8) void passwords() throws Exception {
                var password = new javax.crypto.spec.PBEKeySpec("secret".toCharArray(), new byte[16], 400_000, 256);
                assertEquals(32, javax.crypto.SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(password).getEncoded().length);
              }
            }""";
    private static final String SUMS = """
            class SumsTest {
              @RepeatedTest(8) void matrices() {
                double[][] ones = new double[800][800], square = new double[800][800];
                for (double[] row : ones) Arrays.fill(row, 1);
                for (int i = 0; i < 800; i++) for (int k = 0; k < 800; k++) for (int j = 0; j < 800; j++) square[i][j] += ones[i][k] * ones[k][j];
                assertEquals(800, square[7][7]);
              }
              @RepeatedTest(8) void streams() {
                long even = java.util.stream.LongStream.range(0, 40_000_000).boxed().map(n -> n * 3).filter(n -> n % 2 == 0).count();
                assertEquals(20_000_000, even);
              }
            }""";

    private static final String COMPUTE =
            "Map<Integer, String> seen = new HashMap<>(); for (int i = 0; i < %d * 10_000; i++) { seen.put(i %% 5000, \"n\" + i); } assertEquals(5000, seen.size());";
    private static final String SLEEP = "Thread.sleep(%d);";

    void generate(Fixture project) {
        switch (this) {
            case DEEP_CHAIN -> IntStream.range(0, 6).forEach(i -> module(project, i, i - 1, 4, COMPUTE, 100));
            case WIDE_FAN -> IntStream.range(0, 7).forEach(i -> module(project, i, i == 0 ? -1 : 0, 4, COMPUTE, 100));
            case DOMINANT_MODULE ->
                IntStream.range(0, 4)
                        .forEach(
                                i -> module(project, i, i == 0 ? -1 : 0, i == 2 ? 30 : 3, COMPUTE, i == 2 ? 200 : 100));
            case WAITING_SUITES ->
                IntStream.range(0, 4).forEach(i -> module(project, i, i == 0 ? -1 : 0, 6, SLEEP, 500));
            case CRYPTOGRAPHY -> project.module("a").jupiter().test("KeysTest", KEYS);
            case NUMBERS -> project.module("a").jupiter().test("SumsTest", SUMS);
            case MANY_TESTS -> {
                FixtureModule module = project.module("a").jupiter();
                IntStream.range(0, 100)
                        .mapToObj("Many%dTest"::formatted)
                        .forEach(name ->
                                module.test(name, "class " + name + " { @RepeatedTest(1000) void works() {} }"));
            }
        }
        project.writePoms();
    }

    boolean isChosen() {
        return name().matches("(?i)" + System.getProperty("benchmark.shapes", ".*"));
    }

    private static void module(Fixture project, int index, int upstream, int classes, String work, int meanLength) {
        FixtureModule module = project.module("m" + index).jupiter();
        if (upstream >= 0) {
            module.dependsOn("m" + upstream);
        }
        for (int i = 0; i < 20; i++) {
            module.main(
                    "Part" + i,
                    "public record Part" + i
                            + "(java.util.List<String> names) { long count() { return names.stream().filter(name -> !name.isEmpty()).count(); } }");
        }
        for (int i = 0; i < classes; i++) {
            module.testThat("Case" + i + "Test", work.formatted(meanLength * (1 + i % 3) / 2));
        }
    }
}
