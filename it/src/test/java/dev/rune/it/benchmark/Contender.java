package dev.rune.it.benchmark;

import dev.rune.it.fixture.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One way to run a build.
 *
 * @param maven the home of a Maven, or the program that starts one
 * @param extension the coordinates of a core extension, or else empty
 */
record Contender(String name, Path maven, String extension, List<String> arguments, Map<String, String> environment) {
    static final String STOCK = "stock";
    static final String RUNE_CLASSES = "Rune, classes";
    private static final String RUNE = "dev.rune:rune-maven-plugin:" + Environment.VERSION;
    private static final Path MAVEN_3 = Environment.TARGET.resolve("mavens/apache-maven-3.9.16");
    private static final Path MAVEN_4 = Environment.TARGET.resolve("mavens/apache-maven-4.0.0-rc-4");

    Contender(String name, Path maven, String extension, List<String> arguments) {
        this(name, maven, extension, arguments, Map.of());
    }

    /** Forks help some builds and slow others, so each peer runs with them and without. */
    static List<Contender> all() {
        List<Contender> all = new ArrayList<>(List.of(stock(), tunedStock()));
        for (Contender peer : List.of(
                new Contender("stock -T1C", MAVEN_3, "", List.of("-T1C")),
                new Contender(
                        "Takari smart",
                        MAVEN_3,
                        "io.takari.maven:takari-smart-builder:1.1.0",
                        List.of("-T1C", "-b", "smart")),
                new Contender("Maven 4 concurrent", MAVEN_4, "", List.of("-T1C", "-b", "concurrent")))) {
            all.add(peer);
            all.add(peer.with(", forks", "-DforkCount=1C", "-Dsurefire.runOrder=balanced"));
        }
        Contender rune = rune();
        all.add(rune);
        all.add(rune.with(", classes", "-Drune.schedule=classes"));
        // As many JVMs as -T1C and forkCount=1C start together.
        int cpus = Runtime.getRuntime().availableProcessors();
        all.add(rune.with(", classes, jobs=" + cpus * cpus, "-Drune.schedule=classes", "-Drune.jobs=" + cpus * cpus));
        return all;
    }

    static Contender stock() {
        return new Contender(STOCK, MAVEN_3, "", List.of());
    }

    /** What a user can do without Rune: modules side by side, and only the quick compiler in every JVM. */
    static Contender tunedStock() {
        return new Contender(
                "tuned stock", MAVEN_3, "", List.of("-T1C"), Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1"));
    }

    static Contender rune() {
        return withExtension("Rune", RUNE);
    }

    static Contender withExtension(String name, String extension) {
        return new Contender(name, MAVEN_3, extension, List.of());
    }

    Path launcher() {
        return Files.isRegularFile(maven) ? maven : maven.resolve("bin/mvn");
    }

    boolean isPeer() {
        return !extension.equals(RUNE);
    }

    Contender with(String suffix, String... more) {
        return new Contender(
                name + suffix,
                maven,
                extension,
                Stream.concat(arguments.stream(), Stream.of(more)).toList(),
                environment);
    }
}
