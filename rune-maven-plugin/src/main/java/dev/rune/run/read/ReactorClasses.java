package dev.rune.run.read;

import static java.util.stream.Collectors.toList;

import dev.rune.history.Quarantine.DeclaredMethods;
import dev.rune.model.TestCase;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.TestMethods;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** Finds a class in any module, whether or not this build has tested or compiled that module. */
public final class ReactorClasses implements Closeable {
    private static final DeclaredMethods UNKNOWN = new DeclaredMethods(Set.of(), false);
    private static final Map<String, String> LANGUAGES =
            Map.of("java", ".java", "kotlin", ".kt", "groovy", ".groovy", "scala", ".scala");

    private final List<MavenProject> projects;
    private final URLClassLoader finder;
    private final ClassFiles files;

    public ReactorClasses(List<MavenProject> projects) throws IOException {
        this.projects = projects;
        finder = ClassFiles.finderOf(projects.stream()
                .map(MavenProject::getBuild)
                .flatMap(build -> Stream.of(build.getTestOutputDirectory(), build.getOutputDirectory()))
                .map(Path::of)
                .collect(toList()));
        files = new ClassFiles(finder);
    }

    /** Returns the methods of a class that may be tests, or empty if there is no such class. */
    public Optional<DeclaredMethods> methodsOf(String className) {
        String topLevel = TestCase.topLevel(className);
        Optional<ClassFile> type = files.find(className)
                .or(() -> Optional.ofNullable(files.withInnerClasses(topLevel).get(className)));
        if (type.isEmpty()) {
            return files.find(topLevel).isEmpty() && hasSource(topLevel) ? Optional.of(UNKNOWN) : Optional.empty();
        }
        TestMethods tests = new TestMethods(files, type.get().name);
        Set<String> names = new HashSet<>(tests.names);
        // Any annotated method counts, since a library's annotation may mark a test and no library is read here.
        files.lineage(type.get().name)
                .forEach(declaring -> declaring.methods.forEach((method, annotations) -> {
                    if (!annotations.isEmpty()) {
                        names.add(method);
                    }
                }));
        // A class without annotated tests may still have doc tests or be a harness, so its list is not complete.
        return Optional.of(new DeclaredMethods(names, tests.isComplete() && !tests.names.isEmpty()));
    }

    @Override
    public void close() throws IOException {
        finder.close();
    }

    /** True if a module has the class's source. Other languages' folders are tried too, as their plugins add them late. */
    private boolean hasSource(String className) {
        String path = className.replace('.', '/');
        return projects.stream()
                .flatMap(project -> Stream.of(project.getTestCompileSourceRoots(), project.getCompileSourceRoots()))
                .flatMap(List::stream)
                .anyMatch(root -> LANGUAGES.entrySet().stream()
                        .anyMatch(language -> Stream.of(
                                        new File(root), new File(new File(root).getParent(), language.getKey()))
                                .anyMatch(folder -> new File(folder, path + language.getValue()).isFile())));
    }
}
