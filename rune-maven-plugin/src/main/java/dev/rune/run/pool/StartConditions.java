package dev.rune.run.pool;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.addons.Attachment;
import dev.rune.cache.key.Contents;
import dev.rune.cache.key.Key;
import dev.rune.cache.store.Hashes;
import dev.rune.cache.store.Uncacheable;
import dev.rune.inputs.BuildCache;
import dev.rune.inputs.Recording;
import dev.rune.inputs.SurefireInputs;
import dev.rune.kinds.PlannedTests;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Arguments;
import dev.rune.spec.TestSpec;
import dev.rune.trace.Access;
import dev.rune.tuning.JitOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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

    /** These options, and the values that follow some, run no code and write no file as a JVM starts. */
    private static final Pattern INERT = Pattern.compile(
            "(?s)-D(?!java\\.(system\\.class\\.loader|security\\.manager)|com\\.sun\\.management).*"
                    + "|-X(mx|ms|ss|share:)\\w+|-XX:([+-]\\w+|\\w+=[\\d.]+[kKmMgG]?)|-(ea|da|esa|dsa|server)(:.*)?"
                    + "|--(add-(opens|exports|reads|modules)|enable-(preview|native-access)|illegal-access).*|\\w[\\w./=,-]*");

    private StartConditions() {}

    /** Returns empty for tests that no JVM can be started ahead for. A watch drops its spares after other changes. */
    static Optional<List<Object>> inWatch(PlannedTests tests) throws IOException {
        return Recording.of(tests.attachments).isEmpty() ? Optional.empty() : of(tests);
    }

    /**
     * Returns the conditions for a JVM whose results no later run confirms. They include all that the cache would key, and
     * the files that settings name. A record must begin with its build, so recorded tests get no such JVM.
     */
    static Optional<List<Object>> forLastWord(PlannedTests tests, BuildCache cache) throws IOException {
        SurefireSettings settings = tests.settings;
        List<String> options = new ArrayList<>(Arguments.split(settings.jvmOptions()));
        options.addAll(tests.attachments.jvmOptions(false));
        options.removeIf(JitOptions::isHint);
        Optional<List<Object>> usual = Recording.of(tests.attachments).isPresent()
                        || tests.own != null
                        || !options.stream().allMatch(INERT.asMatchPredicate())
                        || settings.configuration
                                .text("runOrder")
                                .matches("(?i).*(random|balanced|failedfirst|hourly).*")
                ? Optional.empty()
                : of(tests);
        if (usual.isEmpty()) {
            return usual;
        }
        List<Object> all = usual.get();
        try {
            SurefireInputs inputs = new SurefireInputs(cache, settings, tests.attachments);
            Key key = new Key(inputs.surroundings());
            inputs.putSetUp(key, Set.of());
            inputs.classPath.putUntraced(key);
            all.add(key.parts);
        } catch (Uncacheable unknown) {
            return Optional.empty();
        }
        File folder = settings.configuration.file("workingDirectory").toFile();
        Stream.concat(options.stream(), settings.systemProperties().values().stream())
                .flatMap(setting -> Stream.of(setting.split("[=:,]", -1)))
                .map(name -> new File(name).isAbsolute() ? new File(name) : new File(folder, name))
                .filter(File::isFile)
                .sorted()
                .forEach(file -> all.add(file + Access.stamp(file.toString())));
        return usual;
    }

    private static Optional<List<Object>> of(PlannedTests tests) throws IOException {
        SurefireSettings settings = tests.settings;
        Path workingFolder = settings.configuration.file("workingDirectory");
        if (tests.spec.is(TestSpec.Trait.FAILSAFE)
                || tests.spec.is(TestSpec.Trait.DEBUGGED)
                || LISTENS.matcher(settings.jvmOptions()).find()
                || tests.attachments.any(Attachment::needsStart)
                || !Files.isDirectory(workingFolder)) {
            return Optional.empty();
        }
        List<Object> all = new ArrayList<>(List.of(
                settings.configuration.describe(),
                settings.argLine(),
                settings.systemProperties(),
                settings.environment(),
                tests.attachments.properties(),
                tests.attachments.jvmOptions(false).stream()
                        .filter(option -> !JitOptions.isHint(option))
                        .collect(toList())));
        if (!SurefireSettings.inFork(all.toString(), 1).equals(all.toString())) {
            return Optional.empty();
        }
        // A process stays in its folder even if that is removed and made again.
        all.add(Files.readAttributes(workingFolder, BasicFileAttributes.class).fileKey());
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
