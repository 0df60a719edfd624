package dev.rune.retry;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Outcome;
import dev.rune.model.TestCase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tests that one JVM has run for the first time, in their order. Nested classes count as the class around them. */
final class JvmPast {
    private final List<TestCase> all = new ArrayList<>();
    private final Map<String, List<TestCase>> byClass = new HashMap<>();
    private final Set<String> classesWithPass = new HashSet<>();

    /** Adds a test, and returns what had run before it. */
    Before add(TestCase test, Outcome outcome) {
        String key = test.address.owner + " " + TestCase.topLevel(test.className);
        List<TestCase> own = byClass.computeIfAbsent(key, first -> new ArrayList<>());
        Before before = new Before(own, classesWithPass.contains(key));
        if (outcome != Outcome.SKIPPED && !outcome.isFatal()) {
            all.add(test);
            own.add(test);
        }
        if (outcome == Outcome.PASSED) {
            classesWithPass.add(key);
        }
        return before;
    }

    /** What had run before one test. The lists are copied only on request, because thousands of tests may fail. */
    final class Before {
        final boolean hasPassOfOwnClass;
        private final List<TestCase> own;
        private final int ofOwnClass;
        private final int ofAll = all.size();

        private Before(List<TestCase> own, boolean hasPassOfOwnClass) {
            this.own = own;
            this.hasPassOfOwnClass = hasPassOfOwnClass;
            ofOwnClass = own.size();
        }

        @SuppressWarnings("ReferenceEquality") // Each JVM has exactly one JvmPast.
        boolean isIn(JvmPast jvm) {
            return jvm == JvmPast.this;
        }

        boolean hasOtherClasses() {
            return ofAll > ofOwnClass;
        }

        List<TestCase> tests() {
            return new ArrayList<>(all.subList(0, ofAll));
        }

        List<TestCase> testsOfOwnClass() {
            return own.subList(0, ofOwnClass).stream()
                    .filter(test -> !test.address.isContainer())
                    .collect(toList());
        }
    }
}
