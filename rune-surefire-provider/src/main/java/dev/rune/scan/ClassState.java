package dev.rune.scan;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a class's tests may leave each other state. A retry of one of them alone would miss that state, as the
 * class's set-up, a new instance or a later test has replaced it.
 */
public final class ClassState {
    private static final Pattern SET_UP_OR_ORDER = Pattern.compile("org\\.(junit|testng)\\.(.*\\.)?"
            + "((Before|After)(All|Class|Test|Suite|Groups|Param\\w*)|ClassRule|TestInstance|\\w*Order(With)?)");

    private ClassState() {}

    /** True if the class's tests may share state, or if the class can't be read. */
    public static boolean sharesState(ClassFiles files, String topLevelClass) {
        List<ClassFile> family = files.family(topLevelClass);
        return family.isEmpty()
                || family.stream()
                        .anyMatch(type -> type.hasStaticState()
                                || hasSetUpOrOrder(files, type)
                                || (type.hasOwnState() && mayShareInstance(files, topLevelClass)));
    }

    private static boolean hasSetUpOrOrder(ClassFiles files, ClassFile type) {
        return Stream.concat(Stream.of(type.annotations), type.methods.values().stream())
                .flatMap(annotations -> files.expand(annotations).stream())
                .anyMatch(annotation -> SET_UP_OR_ORDER.matcher(annotation.type).matches()
                        || !annotation.values("priority").isEmpty());
    }

    /** TestNG runs all methods on one instance, and a setting can make Jupiter do so. JUnit 4 never does. */
    private static boolean mayShareInstance(ClassFiles files, String className) {
        return !new TestMethods(files, className).frameworks.contains(Framework.JUNIT_4);
    }
}
