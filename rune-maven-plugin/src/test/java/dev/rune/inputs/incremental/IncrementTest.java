package dev.rune.inputs.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rune.cache.key.ClassPathKey;
import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Hashes;
import dev.rune.report.files.Folders;
import dev.rune.scan.ClassApi;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncrementTest {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    @TempDir
    private Path folder;

    private final Map<String, Map<String, String>> lastKeys = new HashMap<>();
    private final List<Integer> compiled = new ArrayList<>();
    private final StandardJavaFileManager files = JAVAC.getStandardFileManager(null, null, UTF_8);

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void randomEditsGiveTheClassesOfACleanCompile(long seed) throws Exception {
        RandomSources sources = new RandomSources(new Random(seed));
        for (int edit = 0; edit < Integer.getInteger("edits", 40); edit++) {
            if (!RandomSources.MODULES.stream().allMatch(module -> build(module, sources.of(module)))) {
                sources.undo();
            }
            sources.edit();
        }
        assertThat(compiled)
                .as("the numbers of sources that were compiled")
                .contains(0, 1)
                .anyMatch(count -> count > 1);
    }

    @Test
    void aBodyCompilesOneSourceAndASignatureItsUsers() {
        Map<String, String> sources = withBystanders(
                "up/A.java", "package up; public class A { void m(long n) {} }",
                "up/B.java", "package up; class B { A a() { return null; } }",
                "up/C.java", "package up; class C { void m(B b) { b.a().m(1); } }");
        build("up", sources);

        sources.put(
                "up/A.java",
                "package up; public class A { void m(long n) { new Object() {}; help(); } private void help() {} }");
        build("up", sources);
        sources.put("up/A.java", "package up; public class A { void m(long n) {} void m(int n) {} }");
        build("up", sources);

        assertThat(compiled).containsExactly(1, 3);
    }

    @Test
    void constantsThatComeToDefineEachOtherAreConstantsNoLonger() {
        Map<String, String> sources = withBystanders(
                "up/A.java", "package up; class A { static final int X = 5; }",
                "up/B.java", "package up; class B { static final int Y = A.X; }");
        build("up", sources);

        sources.put("up/A.java", "package up; class A { static final int X = B.Y; }");

        assertThat(build("up", sources)).isTrue();
        assertThat(compiled).containsExactly(2);
    }

    @Test
    void anErrorInASourceThatWasNotEditedIsFound() {
        Map<String, String> sources = withBystanders(
                "up/A.java", "package up; class A {}", "up/B.java", "package up; import up.\\u0041; class B {}");
        build("up", sources);

        sources.remove("up/A.java");

        assertThat(build("up", sources)).isFalse();
    }

    @Test
    void anAnonymousClassHasItsSuperclasssParameterNames() {
        Map<String, String> sources = withBystanders(
                "up/A.java", "package up; class A { A(int size) {} }", "up/B.java", "package up; class B {}");
        build("up", sources);

        sources.put("up/B.java", "package up; class B { A a = new A(1) {}; }");
        build("up", sources);
        sources.put("up/A.java", "package up; class A { A(int count) {} }");
        build("up", sources);

        assertThat(compiled).containsExactly(2, 2);
    }

    @Test
    void aPackageIsGoneWithItsLastClass() {
        Map<String, String> sources = withBystanders(
                "p/A.java",
                "package p; class A {}",
                "p/package-info.java",
                "package p;",
                "up/B.java",
                "package up; import p.*; class B {}");
        build("up", sources);

        sources.remove("p/A.java");

        assertThat(build("up", sources)).isFalse();
    }

    private static Map<String, String> withBystanders(String... pathsAndTexts) {
        Map<String, String> sources = new TreeMap<>();
        for (int index = 0; index < pathsAndTexts.length; index += 2) {
            sources.put(pathsAndTexts[index], pathsAndTexts[index + 1]);
            sources.put("up/Other" + index + ".java", "package up; class Other" + index + " {}");
        }
        return sources;
    }

    /** Compiles a module both ways, checks that they agree, and returns whether it compiles. */
    private boolean build(String module, Map<String, String> texts) {
        try {
            Path root = Folders.emptied(folder.resolve(module + "/src"));
            Map<String, String> key = new TreeMap<>();
            for (Map.Entry<String, String> source : texts.entrySet()) {
                Files.createDirectories(root.resolve(source.getKey()).getParent());
                key.put(
                        Files.writeString(root.resolve(source.getKey()), source.getValue())
                                .toString(),
                        source.getValue());
            }
            Set<Path> sources = key.keySet().stream().map(Path::of).collect(toCollection(TreeSet::new));
            List<String> upstream = module.equals("up")
                    ? List.of()
                    : List.of(folder.resolve("up/last").toString());
            for (String element : upstream) {
                ClassPathKey.forEachClass(Path.of(element), (name, bytes) -> {
                    ClassApi api = new ClassApi(bytes);
                    key.put(element + "/" + name, api.isLocal() ? null : Arrays.toString(api.outline()));
                });
            }
            key.values().removeIf(Objects::isNull);
            Path clean = Folders.emptied(folder.resolve(module + "/clean"));
            boolean compiles = javac(root, clean, upstream).compile(sources).isSuccess;
            Path last = folder.resolve(module + "/last");
            Path output = Folders.emptied(folder.resolve(module + "/classes"));
            try {
                Edits edits =
                        new Edits(lastKeys.getOrDefault(module, Map.of()), key, Path::of, List.of(root), upstream);
                Libraries libraries = new Libraries(List.of(), upstream, new Contents(null, System::currentTimeMillis));
                Increment increment = new Increment(output, copyOf(last), edits, libraries);
                increment.compile(sources, List.of(root), UTF_8, javac(root, output, upstream));
                compiled.add(increment.redone().size());
                assertThat(compiles).as("%s", texts).isTrue();
                assertThat(contents(output)).as("%s", texts).isEqualTo(contents(clean));
            } catch (NeedsWhole whole) {
                assertThat(Contents.filesIn(output)).isEmpty();
                assertThat(whole.getMessage()).doesNotContain("unasked");
            }
            if (compiles) {
                Folders.remove(last);
                Files.move(clean, last);
                lastKeys.put(module, key);
            }
            return compiles;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** An increment uses up the classes that it is given. */
    private Path copyOf(Path classes) throws IOException {
        Path copy = Folders.emptied(folder.resolve("earlier"));
        for (String name : Contents.filesIn(classes)) {
            Files.createDirectories(copy.resolve(name).getParent());
            Files.copy(classes.resolve(name), copy.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
        }
        return copy;
    }

    private Javac javac(Path root, Path output, List<String> upstream) {
        String classPath =
                output + upstream.stream().map(File.pathSeparator::concat).collect(joining());
        List<String> options =
                List.of("-g", "-proc:none", "-d", output.toString(), "-cp", classPath, "-sourcepath", root.toString());
        return sources -> new Javac.Result(
                JAVAC.getTask(null, files, error -> {}, options, null, files.getJavaFileObjectsFromPaths(sources))
                        .call(),
                List.of());
    }

    private static Map<String, String> contents(Path classes) throws IOException {
        Map<String, String> hashes = new TreeMap<>();
        for (String name : Contents.filesIn(classes)) {
            hashes.put(name, Hashes.of(classes.resolve(name)));
        }
        return hashes;
    }
}
