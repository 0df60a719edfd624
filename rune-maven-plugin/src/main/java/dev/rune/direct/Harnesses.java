package dev.rune.direct;

import dev.rune.model.TestCase;
import dev.rune.option.SourceGlobs;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.TestMethods;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The test classes that {@code rune.harness} names. */
public final class Harnesses extends Programs {
    private final List<TestCase> tests = new ArrayList<>();
    private final Set<String> withOtherTests = new HashSet<>();
    private final List<String> arguments;

    public Harnesses(List<String> classes, ClassFiles files, List<String> arguments) {
        this.arguments = arguments;
        for (String name : classes) {
            Optional<ClassFile> type = files.find(name);
            // A base for the others. A concrete class without a main fails, with the launcher's message.
            if (type.isEmpty()
                    || type.get().isConcrete()
                    || type.get().methods().containsKey("main")) {
                tests.add(TestCase.own(name, "main"));
                if (hasOtherTests(files, name)) {
                    withOtherTests.add(name);
                }
            }
        }
    }

    /** True if the globs take the class, and Surefire would find no framework's tests in it. */
    public static boolean isOnlyHarness(SourceGlobs globs, ClassFiles files, String className) {
        String topLevel = TestCase.topLevel(className);
        return globs.matchesClass(topLevel) && !hasOtherTests(files, topLevel);
    }

    @Override
    public List<TestCase> all() {
        return tests;
    }

    @Override
    public boolean isSharedWithSurefire(String className) {
        return withOtherTests.contains(className);
    }

    @Override
    protected ProcessBuilder command(JavaCommand java, TestCase test) throws IOException {
        return java.of(test.className(), arguments);
    }

    private static boolean hasOtherTests(ClassFiles files, String name) {
        return files.family(name).stream()
                        .anyMatch(member -> !new TestMethods(files, member.name())
                                .frameworks()
                                .isEmpty())
                || files.lineage(name).stream().anyMatch(Harnesses::isJUnitsWithoutMarkedMethods);
    }

    /** JUnit 3's tests are known by their base class, and a runner's or a suite's by an annotation on the class. */
    private static boolean isJUnitsWithoutMarkedMethods(ClassFile type) {
        return type.name().equals("junit.framework.TestCase")
                || type.annotations().stream()
                        .anyMatch(annotation -> annotation.type().startsWith("org.junit."));
    }
}
