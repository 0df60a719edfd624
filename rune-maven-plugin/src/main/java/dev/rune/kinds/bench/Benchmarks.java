package dev.rune.kinds.bench;

import static java.util.stream.Collectors.toList;

import dev.rune.jvm.JavaCommand;
import dev.rune.kinds.Programs;
import dev.rune.model.TestCase;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One module's JMH benchmarks. */
final class Benchmarks extends Programs {
    /** Matches a line of JMH's list: a benchmark's class, its generated class and its method, each after its length. */
    private static final Pattern ENTRY = Pattern.compile("(?m)^JMH S \\d+ (\\S+) S \\d+ \\S+ S \\d+ (\\S+) ");

    private static final String ANNOTATION = "org.openjdk.jmh.annotations.Benchmark";

    private final List<TestCase> tests;
    private final BenchResults results;
    private final Path tempFolder;
    private final JmhArguments arguments;

    /** Takes the module's folders, each with the classes in it. Throws if JMH's generator has not run for one. */
    Benchmarks(
            Map<Path, List<String>> folders,
            ClassFiles files,
            List<String> arguments,
            BenchResults results,
            Path tempFolder)
            throws IOException {
        this.results = results;
        this.tempFolder = tempFolder;
        this.arguments = new JmhArguments(arguments);
        Map<String, TestCase> found = new TreeMap<>();
        for (Map.Entry<Path, List<String>> folder : folders.entrySet()) {
            Path file = folder.getKey().resolve("META-INF/BenchmarkList");
            List<TestCase> listed = ENTRY.matcher(Files.exists(file) ? Files.readString(file) : "")
                    .results()
                    .map(entry -> TestCase.own(entry.group(1), entry.group(2)))
                    .collect(toList());
            if (listed.isEmpty() && files.find(ANNOTATION).isPresent()) {
                checkHasNone(folder.getValue(), files);
            }
            listed.forEach(test -> found.put(test.id, test));
        }
        tests = new ArrayList<>(found.values());
    }

    @Override
    public List<TestCase> all() {
        return tests;
    }

    @Override
    protected ProcessBuilder command(JavaCommand java, TestCase test) throws IOException {
        // Agents are left out, since JMH passes its own JVM's options on to the JVMs that it measures in.
        return java.withoutAgents()
                .of(
                        "org.openjdk.jmh.Main",
                        arguments.of(test.className + "." + test.name, results.newFile(tempFolder)));
    }

    private static void checkHasNone(List<String> classes, ClassFiles files) throws IOException {
        for (String name : classes) {
            if (files.find(name).filter(Benchmarks::hasBenchmark).isPresent()) {
                throw new IOException(name + " has @Benchmark methods, but JMH's generator has not run. Add"
                        + " org.openjdk.jmh:jmh-generator-annprocess to the compiler's annotationProcessorPaths.");
            }
        }
    }

    private static boolean hasBenchmark(ClassFile type) {
        return type.isConcrete()
                && type.methods.values().stream()
                        .flatMap(List::stream)
                        .anyMatch(annotation -> annotation.type.equals(ANNOTATION));
    }
}
