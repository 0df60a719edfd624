package dev.rune.history;

import static java.util.stream.Collectors.toList;

import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestNames;
import dev.rune.model.TestResult;
import dev.rune.report.console.Words;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests whose failures don't fail the build. */
public final class Quarantine {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#(\\s.*|$)|^#.*");
    private static final Pattern NAME = Pattern.compile("[^#*\\p{Cntrl}]+(#[^\\p{Cntrl}]+)?");

    /** Maps each name to its entry. A whole line counts as a name too, since a test's name may look like a comment. */
    private final Map<String, String> entries;

    private final Set<String> matched = ConcurrentHashMap.newKeySet();
    /** The classes, and the methods as {@code Class#method}, that have run with no filter. */
    private final Set<String> ranWhole = ConcurrentHashMap.newKeySet();

    private volatile boolean asked;

    private Quarantine(Map<String, String> entries) {
        this.entries = entries;
    }

    public static Quarantine none() {
        return new Quarantine(Map.of());
    }

    public static Quarantine read(Path file) throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        List<String> lines = text(file).replace("\uFEFF", "").lines().collect(toList());
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            String name = COMMENT.matcher(line).replaceFirst("").strip();
            if (!name.isEmpty() && !NAME.matcher(name).matches()) {
                throw refusal(file, "line " + (i + 1) + " is neither package.Class nor package.Class#method");
            }
            if (!name.isEmpty()) {
                entries.put(name, name);
                entries.put(line, name);
            }
        }
        return new Quarantine(entries);
    }

    /** True if an entry names the test, its method or a class around it. Such entries are noted as being in use. */
    public boolean covers(TestCase test) {
        if (entries.isEmpty()) {
            return false;
        }
        asked = true;
        List<String> covering = entriesOf(test);
        matched.addAll(covering);
        return !covering.isEmpty();
    }

    Set<String> entries() {
        return Set.copyOf(entries.values());
    }

    List<String> entriesOf(TestCase test) {
        return test.wholeNames().stream()
                .flatMap(name -> Stream.of(name, Words.printable(name).strip()))
                .map(entries::get)
                .filter(Objects::nonNull)
                .collect(toList());
    }

    /** False if there is no entry, or if no test has run. */
    public boolean wasAsked() {
        return asked;
    }

    /** Takes the results of an execution that has run all its tests. */
    public void ranWhole(List<TestResult> results) {
        for (TestResult result : entries.isEmpty() ? List.<TestResult>of() : results) {
            TestCase test = result.test;
            // A skipped method, or one whose source of rows failed, has not shown its rows.
            if (result.status() != Status.SKIPPED && !test.address.isContainer()) {
                ranWhole.addAll(List.of(test.className, test.className + "#" + test.method));
            }
        }
    }

    /**
     * The entries that name no test. One that covered no result may name a test that this build left out, so it is looked for
     * in the code.
     */
    public List<String> idleEntries(Function<String, Optional<DeclaredMethods>> code) {
        return entries.values().stream()
                .distinct()
                .filter(entry -> !matched.contains(entry) && isIdle(entry, code))
                .collect(toList());
    }

    private boolean isIdle(String entry, Function<String, Optional<DeclaredMethods>> code) {
        String[] parts = entry.split("#", 2);
        Optional<DeclaredMethods> declared = code.apply(parts[0]);
        if (declared.isEmpty() || parts.length == 1) {
            return declared.isEmpty();
        }
        String method = TestNames.withoutRow(parts[1]);
        return ranWhole.contains(parts[0] + "#" + method)
                || (!declared.get().names.contains(method) && (declared.get().complete || ranWhole.contains(parts[0])));
    }

    /** The methods of a class that may be tests. */
    public static final class DeclaredMethods {
        private final Set<String> names;
        private final boolean complete;

        /** The names are not {@code complete} if a runner or an engine may give the class's tests other names. */
        public DeclaredMethods(Set<String> names, boolean complete) {
            this.names = names;
            this.complete = complete;
        }
    }

    private static String text(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw refusal(file, "there is no such file");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw refusal(file, "it is larger than 1 MB");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw refusal(file, "it is not UTF-8");
        }
    }

    private static IOException refusal(Path file, String why) {
        return new IOException("Cannot use " + file + " (rune.quarantine): " + why + ".");
    }
}
