package dev.rune.provider.batch;

import dev.rune.scan.Annotation;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a test class's annotations say of its ties to other classes. */
final class ClassTraits {
    private static final String TESTNG = "org.testng.annotations.";
    private static final Pattern SUITE_WIDE = Pattern.compile("(Before|After)(Suite|Test|Groups)|Factory|Listeners");
    private static final Pattern SUITE =
            Pattern.compile("org\\.junit\\.(runners\\.Suite\\$SuiteClasses|platform\\.suite\\.api\\.SelectClasses)");

    /** The test class runs these classes as a suite, or depends on their methods. */
    final Set<String> namedClasses = new HashSet<>();

    final Set<String> groups = new HashSet<>();

    /** These regular expressions match the TestNG groups that the class depends on. */
    final Set<String> neededGroups = new HashSet<>();

    boolean locks;

    /** The name of an annotation that has an effect on all other classes, or else empty. */
    String suiteWide = "";

    ClassTraits(ClassFiles files, String testClass) {
        List<Annotation> all = new ArrayList<>();
        for (ClassFile type : files.family(testClass)) {
            all.addAll(type.annotations);
            type.methods.values().forEach(all::addAll);
        }
        for (Annotation annotation : files.expand(all)) {
            locks |= annotation.type.startsWith("org.junit.jupiter.api.parallel.ResourceLock");
            if (annotation.type.startsWith(TESTNG)) {
                readTestNg(annotation);
            } else if (SUITE.matcher(annotation.type).matches()) {
                namedClasses.addAll(annotation.values("value"));
            }
        }
    }

    private void readTestNg(Annotation annotation) {
        String name = annotation.type.substring(TESTNG.length());
        if (SUITE_WIDE.matcher(name).matches()) {
            suiteWide = name;
        }
        groups.addAll(annotation.values("groups"));
        neededGroups.addAll(annotation.values("dependsOnGroups"));
        annotation
                .values("dependsOnMethods")
                .forEach(method -> namedClasses.add(method.replaceFirst("\\.?[^.]*$", "")));
    }
}
