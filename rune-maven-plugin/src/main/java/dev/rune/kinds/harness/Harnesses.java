package dev.rune.kinds.harness;

import dev.rune.jvm.JavaCommand;
import dev.rune.kinds.Programs;
import dev.rune.model.TestCase;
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
final class Harnesses extends Programs {
    private final List<TestCase> tests = new ArrayList<>();
    private final Set<String> withOtherTests = new HashSet<>();
    private final List<String> arguments;

    Harnesses(List<String> classes, ClassFiles files, List<String> arguments) {
        this.arguments = arguments;
        for (String name : classes) {
            Optional<ClassFile> type = files.find(name);
            // An abstract class without a main is only a base. A concrete one is run, and fails in the launcher.
            if (type.isEmpty() || type.get().isConcrete() || type.get().methods.containsKey("main")) {
                tests.add(TestCase.own(name, "main"));
                if (hasOtherTests(files, name)) {
                    withOtherTests.add(name);
                }
            }
        }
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
        return java.of(test.className, arguments);
    }

    static boolean hasOtherTests(ClassFiles files, String name) {
        return files.family(name).stream().anyMatch(member -> !new TestMethods(files, member.name).frameworks.isEmpty())
                || files.lineage(name).stream().anyMatch(Harnesses::isJUnitsWithoutMarkedMethods);
    }

    /** JUnit 3's tests are known by their base class, and a runner's or a suite's by an annotation on the class. */
    private static boolean isJUnitsWithoutMarkedMethods(ClassFile type) {
        return type.name.equals("junit.framework.TestCase")
                || type.annotations.stream().anyMatch(annotation -> annotation.type.startsWith("org.junit."));
    }
}
