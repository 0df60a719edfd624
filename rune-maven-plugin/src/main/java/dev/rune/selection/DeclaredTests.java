package dev.rune.selection;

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
    private final List<String> names = new ArrayList<>();
    private boolean complete;

    public DeclaredTests(ClassFiles files, String className) {
        this.className = className;
        complete = files.find(className).isPresent();
        Map<String, ClassFile> types = files.withInnerClasses(className);
        files.family(className).forEach(type -> types.putIfAbsent(type.name(), type));
        types.forEach((name, type) -> {
            if (type.isConcrete()) {
                TestMethods methods = new TestMethods(files, type.name());
                methods.names().forEach(method -> names.add(name + "#" + method));
                complete &= methods.isComplete();
            }
        });
    }

    /** Each as {@code Class#method}. The class stands for tests that are not known. */
    public List<String> names() {
        return complete
                ? names
                : Stream.concat(Stream.of(className), names.stream()).collect(toList());
    }

    public boolean mayMatch(NameFilter filter) {
        return !complete
                || names.stream().anyMatch(filter::mayTake)
                || (filter.takesClass(className) && !names.isEmpty());
    }
}
