package dev.rune.tuning;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Collections.emptySet;
import static java.util.stream.Collectors.toList;

import dev.rune.model.TestCase;
import dev.rune.scan.Annotation;
import dev.rune.scan.ClassFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Finds the classes in a folder that measure their own time or allocation, by the names in their constant pools. */
public final class Measurements {
    private static final int UTF8_TAG = 1;
    private static final int CLASS_TAG = 7;
    private static final int MAJOR_VERSION_OFFSET = 6;

    private static final String ALLOCATED_BYTES = "ThreadAllocatedBytes";
    private static final String[] PROFILERS = {
        "org/quickperf", "org/moditect/jfrunit", "com/google/monitoring/runtime/instrumentation"
    };

    /** Matches counters of allocation. Their figures depend on C2 having compiled the code, whichever test ran it first. */
    private static final Pattern OF_ALLOCATION =
            Pattern.compile("get\\w*" + ALLOCATED_BYTES + "|L?(" + String.join("|", PROFILERS) + ")/.*");

    private static final Pattern OF_SPEED = Pattern.compile("nanoTime|get\\w*Thread(Cpu|User)Time|freeMemory"
            + "|getCollectionCount|getHeapMemoryUsage|jdk/jfr/(consumer/)?Recording(Stream)?"
            + "|L(com/github/noconnor/junitperf|org/databene/contiperf)/.*");

    private static final Pattern OF_DURATION = Pattern.compile(
            "time[oO]ut|assertTimeout\\w*|currentTimeMillis|between"
                    + "|L?(org/junit|spock)/.*/Timeout;?|(com/google/common/base|org/apache/commons/lang3?/time|org/springframework/util)/Stop[wW]atch|measure\\w*Time\\w*");

    private static final Pattern OF_ANY = Pattern.compile(OF_ALLOCATION + "|" + OF_SPEED + "|" + OF_DURATION);

    /** The top-level classes that have, hold or inherit a time limit or a stopwatch. */
    public final Set<String> timedClasses = new HashSet<>();

    /** The test methods with their repetitions. Rows that are made at run time are not known. */
    public long declaredTests;

    private final Set<String> ofAllocation = new HashSet<>();
    private final Set<String> ofSpeed = new HashSet<>();
    private final Set<String> withMainMethod = new HashSet<>();

    /** The classes that another class names, or that a test framework could find by an annotation or a supertype. */
    private final Set<String> reachable = new HashSet<>();

    private Measurements() {}

    /** Scans the class files in a folder, which need not exist. */
    public static Measurements in(Path folder) throws IOException {
        Measurements found = new Measurements();
        Map<String, Set<String>> subclasses = new HashMap<>();
        for (Path file : classFilesIn(folder)) {
            found.add(Files.readAllBytes(file), subclasses);
        }
        found.forgetPrograms();
        Deque<String> open = new ArrayDeque<>(found.timedClasses);
        while (!open.isEmpty()) {
            subclasses.getOrDefault(open.remove(), emptySet()).stream()
                    .filter(found.timedClasses::add)
                    .forEach(open::add);
        }
        return found;
    }

    /** Gives the answer of {@link #ofAllocation}, without parsing the classes where none has a word of it. */
    public static boolean anyOfAllocationIn(Path folder) throws IOException {
        for (Path file : classFilesIn(folder)) {
            String text = new String(Files.readAllBytes(file), ISO_8859_1);
            if (text.contains(ALLOCATED_BYTES) || Stream.of(PROFILERS).anyMatch(text::contains)) {
                return in(folder).ofAllocation();
            }
        }
        return false;
    }

    /** JMH's classes are left out, as it measures in JVMs of its own. */
    private static List<Path> classFilesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Collections.emptyList();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".class")
                            && !file.toString().contains("jmh_generated"))
                    .collect(toList());
        }
    }

    public boolean ofAllocation() {
        return !ofAllocation.isEmpty();
    }

    /** True if a class measures time or memory as finely as a benchmark does. */
    public boolean ofSpeed() {
        return !ofSpeed.isEmpty();
    }

    private void add(byte[] bytes, Map<String, Set<String>> subclasses) {
        try {
            // ASM refuses a version newer than itself, although the constant pool does not change.
            bytes[MAJOR_VERSION_OFFSET + 1] = (byte) Opcodes.V11;
            ClassReader reader = new ClassReader(bytes);
            String owner = TestCase.topLevel(reader.getClassName().replace('/', '.'));
            Stream.concat(Stream.of(reader.getSuperName()), Stream.of(reader.getInterfaces()))
                    .filter(Objects::nonNull)
                    .forEach(type -> subclasses
                            .computeIfAbsent(TestCase.topLevel(type.replace('/', '.')), first -> new HashSet<>())
                            .add(owner));
            if (owner.equals(reader.getClassName().replace('/', '.'))
                    && (!"java/lang/Object".equals(reader.getSuperName()) || reader.getInterfaces().length > 0)) {
                reachable.add(owner);
            }
            char[] buffer = new char[reader.getMaxStringLength()];
            for (int item = 1; item < reader.getItemCount(); item++) {
                int at = reader.getItem(item);
                if (at > 0 && bytes[at - 1] == UTF8_TAG) {
                    note(owner, new String(bytes, at + 2, reader.readUnsignedShort(at), ISO_8859_1));
                } else if (at > 0 && bytes[at - 1] == CLASS_TAG) {
                    String named = TestCase.topLevel(reader.readUTF8(at, buffer).replace('/', '.'));
                    if (!named.equals(owner)) {
                        reachable.add(named);
                    }
                }
            }
            new ClassFile(bytes).methods.values().forEach(marks -> marks.forEach(this::count));
        } catch (RuntimeException damaged) {
            // A damaged class file is some test's data, and no JVM runs it.
        }
    }

    private void count(Annotation mark) {
        if (mark.type.endsWith("Test")) {
            declaredTests += Stream.of("value", "invocationCount")
                    .flatMap(element -> mark.values(element).stream())
                    .filter(value -> value.matches("\\d{1,9}"))
                    .mapToLong(Long::parseLong)
                    .max()
                    .orElse(1);
        }
    }

    private void note(String owner, String name) {
        if (name.equals("main")) {
            withMainMethod.add(owner);
        } else if (name.equals("RuntimeVisibleAnnotations")) {
            reachable.add(owner);
        } else if (OF_ANY.matcher(name).matches()) {
            timedClasses.add(owner);
            if (OF_ALLOCATION.matcher(name).matches()) {
                ofAllocation.add(owner);
            } else if (OF_SPEED.matcher(name).matches()) {
                ofSpeed.add(owner);
            }
        }
    }

    /** Ignores classes with a main method that nothing refers to, since those are benchmarks that are started by hand. */
    private void forgetPrograms() {
        withMainMethod.removeAll(reachable);
        ofAllocation.removeAll(withMainMethod);
        ofSpeed.removeAll(withMainMethod);
    }
}
