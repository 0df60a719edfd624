package dev.rune.run.pool;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.Attachment;
import dev.rune.cache.key.Contents;
import dev.rune.cache.store.Hashes;
import dev.rune.inputs.Recording;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.spec.TestSpec;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that Surefire and a JVM read before the JVM asks for its ticket. While it is equal, a spare is as good as a new JVM. */
final class StartConditions {
    /** A spare with such an option would hold a port that the next whole build's JVM needs. */
    private static final Pattern LISTENS = Pattern.compile("(?i)[.,=-]port\\w*=|address=|\\.jar=([\\w.]+:)?\\d");

    private StartConditions() {}

    /** Returns empty for tests that no JVM can be started ahead for. */
    static Optional<List<Object>> of(PlannedTests tests) throws IOException {
        SurefireSettings settings = tests.settings;
        Optional<Recording> recording = Recording.of(tests.attachments);
        if (recording.isEmpty()
                || tests.spec.is(TestSpec.Trait.FAILSAFE)
                || tests.spec.is(TestSpec.Trait.DEBUGGED)
                || LISTENS.matcher(settings.jvmOptions()).find()
                || tests.attachments.any(Attachment::needsStart)) {
            return Optional.empty();
        }
        List<Object> all = new ArrayList<>(List.of(
                settings.configuration.describe(),
                settings.argLine(),
                settings.systemProperties(),
                settings.environment(),
                tests.attachments.properties(),
                // Hints for the JIT change no result, and are known only once the classes have been read.
                tests.attachments.jvmOptions(false).stream()
                        .filter(option -> !option.startsWith("-XX:CompileCommand"))
                        .collect(toList())));
        if (!SurefireSettings.inFork(all.toString(), 1).equals(all.toString())) {
            return Optional.empty();
        }
        all.add(Stream.concat(tests.plan.chosenClasses().stream(), tests.plan.leftOut.stream())
                .collect(toSet()));
        List<Path> classPath = settings.possibleClassPath();
        boolean isModular = classPath.stream()
                .anyMatch(element -> Files.isDirectory(element) && Files.exists(element.resolve("module-info.class")));
        for (Path element : classPath) {
            all.add(element);
            all.add(Access.stamp(element.toString()));
            if (isModular && Files.isDirectory(element)) {
                all.add(asModule(element));
            }
        }
        return Optional.of(all);
    }

    /** A JVM reads a module's descriptor and finds its packages as it starts. */
    private static Set<String> asModule(Path folder) throws IOException {
        Set<String> facts = new HashSet<>();
        for (String name : Contents.filesIn(folder)) {
            facts.add(name.substring(0, name.lastIndexOf('/') + 1));
            if (name.endsWith("module-info.class") || name.startsWith("META-INF/services/")) {
                facts.add(Hashes.of(folder.resolve(name)));
            }
        }
        return facts;
    }
}
