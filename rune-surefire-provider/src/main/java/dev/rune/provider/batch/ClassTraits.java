package dev.rune.provider.batch;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import dev.rune.provider.surefire.Reflect;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a test class's annotations say of its ties to other classes. They are read by name, and no code of it runs. */
final class ClassTraits {
    private static final String TESTNG = "org.testng.annotations.";
    private static final Pattern SUITE_WIDE = Pattern.compile("(Before|After)(Suite|Test|Groups)|Factory|Listeners");
    private static final Pattern SUITE =
            Pattern.compile("org\\.junit\\.(runners\\.Suite\\$SuiteClasses|platform\\.suite\\.api\\.SelectClasses)");

    /** Those that it runs as a suite, or whose methods it depends on. */
    final Set<String> namedClasses = new HashSet<>();

    final Set<String> groups = new HashSet<>();
    /** Regular expressions. */
    final Set<String> neededGroups = new HashSet<>();

    boolean locks;
    /** The name of an annotation that has an effect on all other classes, or else empty. */
    String suiteWide = "";

    private final Set<Class<?>> visited = new HashSet<>();

    ClassTraits(Class<?> testClass) {
        visit(testClass);
    }

    private void visit(@Nullable Class<?> type) {
        if (type == null || type.getName().startsWith("java.") || !visited.add(type)) {
            return;
        }
        read(type);
        Arrays.stream(type.getDeclaredMethods()).forEach(this::read);
        Arrays.stream(type.getDeclaredConstructors()).forEach(this::read);
        Arrays.stream(type.getDeclaredClasses()).forEach(this::visit);
        Arrays.stream(type.getInterfaces()).forEach(this::visit);
        visit(type.getSuperclass());
    }

    private void read(AnnotatedElement element) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            Class<?> type = annotation.annotationType();
            locks |= type.getName().startsWith("org.junit.jupiter.api.parallel.ResourceLock");
            if (type.getName().startsWith(TESTNG)) {
                readTestNg(annotation);
            } else if (SUITE.matcher(type.getName()).matches()) {
                values(annotation, "value").forEach(member -> namedClasses.add(((Class<?>) member).getName()));
            } else if (!type.getName().startsWith("java.") && visited.add(type)) {
                read(type);
            }
        }
    }

    private void readTestNg(Annotation annotation) {
        String name = annotation.annotationType().getSimpleName();
        if (SUITE_WIDE.matcher(name).matches()) {
            suiteWide = name;
        }
        values(annotation, "groups").forEach(group -> groups.add(group.toString()));
        values(annotation, "dependsOnGroups").forEach(group -> neededGroups.add(group.toString()));
        for (Object method : values(annotation, "dependsOnMethods")) {
            namedClasses.add(method.toString().replaceFirst("\\.?[^.]*$", ""));
        }
    }

    private static List<Object> values(Annotation annotation, String element) {
        return Reflect.has(annotation, element)
                ? Arrays.asList((Object[]) requireNonNull(Reflect.call(annotation, element)))
                : emptyList();
    }
}
