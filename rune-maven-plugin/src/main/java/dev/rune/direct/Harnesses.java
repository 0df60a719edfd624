package dev.rune.direct;

import dev.rune.model.TestCase;
import dev.rune.scan.ClassFile;
import dev.rune.scan.ClassFiles;
import dev.rune.scan.TestMethods;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The test classes that {@code rune.harness} names. */
public final class Harnesses extends Programs {
    private final List<TestCase> tests = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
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
                files.family(name).stream()
                        .flatMap(member -> new TestMethods(files, member.name()).frameworks().stream())
                        .findFirst()
                        .ifPresent(
                                framework -> warnings.add(
                                        name + " has " + framework.title()
                                                + " tests that never run: it is a harness, of which only main runs. Move them to another class, or narrow rune.harness."));
            }
        }
    }

    @Override
    public List<TestCase> all() {
        return tests;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    protected ProcessBuilder command(JavaCommand java, TestCase test) throws IOException {
        return java.of(test.className(), arguments);
    }
}
