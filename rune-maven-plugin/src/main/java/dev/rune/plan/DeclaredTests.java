package dev.rune.plan;

import static java.util.stream.Collectors.toList;

import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.TestMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of the tests that run through one class, as far as its class files tell. */
public final class DeclaredTests {
    private final String className;
    private final List<String> names;
    private final boolean complete;

    /** Takes the names as {@code Class#method}, and whether those are all. */
    DeclaredTests(String className, List<String> names, boolean complete) {
        this.className = className;
        this.names = names;
        this.complete = complete;
    }

    static DeclaredTests unknown(String className) {
        return new DeclaredTests(className, List.of(), false);
    }

    public static DeclaredTests of(ClassFiles files, String className) {
        List<String> names = new ArrayList<>();
        boolean complete = files.find(className).isPresent();
        Map<String, ClassFile> types = files.withInnerClasses(className);
        files.family(className).forEach(type -> types.putIfAbsent(type.name, type));
        for (Map.Entry<String, ClassFile> type : types.entrySet()) {
            if (type.getValue().isConcrete()) {
                TestMethods methods = new TestMethods(files, type.getValue().name);
                methods.names.forEach(method -> names.add(type.getKey() + "#" + method));
                complete &= methods.isComplete();
            }
        }
        return new DeclaredTests(className, names, complete);
    }

    /** Returns each test as {@code Class#method}. The class's name alone stands for tests that are not known. */
    public List<String> names() {
        return complete
                ? names
                : Stream.concat(Stream.of(className), names.stream()).collect(toList());
    }

    boolean mayMatch(FilterEntry entry) {
        return !complete
                || names.stream().anyMatch(entry::mayTake)
                || (entry.takesClass(className) && !names.isEmpty());
    }

    /** True if the entry may match a test here that the filter does not exclude. */
    boolean mayMatch(FilterEntry entry, NameFilter filter) {
        return !filter.excludesClass(className)
                && mayMatch(entry)
                && !(complete && names.stream().allMatch(filter::excludes));
    }
}
