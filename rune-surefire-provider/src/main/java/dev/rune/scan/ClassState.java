package dev.rune.scan;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a class's tests can leave each other state that is gone when the class runs again in the same JVM. */
public final class ClassState {
    private static final Pattern AROUND_CLASS = Pattern.compile("org\\.(junit|testng)\\..*\\."
            + "((Before|After)(All|Class|Test|Suite|Groups|Param\\w*)|ClassRule|TestInstance)");

    private ClassState() {}

    /** Also true for a class that can't be read. */
    public static boolean startsAfresh(ClassFiles files, String topLevelClass) {
        List<ClassFile> family = files.family(topLevelClass);
        return family.isEmpty()
                || family.stream()
                        .anyMatch(type -> type.hasManagedStaticField()
                                || hasSetUp(files, type)
                                || (type.hasOwnState() && mayShareInstance(files, topLevelClass)));
    }

    private static boolean hasSetUp(ClassFiles files, ClassFile type) {
        return Stream.concat(Stream.of(type.annotations()), type.methods().values().stream())
                .flatMap(annotations -> files.expand(annotations).stream())
                .anyMatch(annotation -> AROUND_CLASS.matcher(annotation.type()).matches());
    }

    /** TestNG runs all methods on one instance, and a setting can make Jupiter do so. JUnit 4 never does. */
    private static boolean mayShareInstance(ClassFiles files, String className) {
        return !new TestMethods(files, className).frameworks().contains(Framework.JUNIT_4);
    }
}
