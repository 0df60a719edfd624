package dev.rune.inputs.impact;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rune.addons.Attachments;
import dev.rune.cache.CachedTests;
import dev.rune.cache.key.Declarations;
import dev.rune.cache.key.Input;
import dev.rune.cache.key.Key;
import dev.rune.cache.key.Surroundings;
import dev.rune.cache.store.Uncacheable;
import dev.rune.inputs.BuildCache;
import dev.rune.inputs.Recording;
import dev.rune.inputs.SurefireInputs;
import dev.rune.maven.Modules;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.option.Options;
import dev.rune.plan.Impact;
import dev.rune.session.History;
import dev.rune.session.Round;
import dev.rune.spec.TestSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.project.MavenProject;

/** One execution under {@code rune.impacted}. It judges the changes before the tests, and has them recorded. */
public final class ImpactWork {
    /** These parameters only choose among whole classes, or else keep the run from being recorded. */
    private static final Set<String> CHOOSING = Set.of("test", "failIfNoTests", "failIfNoSpecifiedTests");

    private final BuildCache cache;
    private final Round round;
    private final TestSpec spec;
    private final SurefireSettings settings;
    private final Attachments attachments;

    public ImpactWork(BuildCache cache, TestSpec spec, SurefireSettings settings, Attachments attachments) {
        this.cache = cache;
        this.spec = spec;
        this.settings = settings;
        this.attachments = attachments;
        round = cache.round;
    }

    /** Finds what has changed for each class, and has the JVMs record, if any are to run tests. */
    public Impact judge() {
        try {
            if (spec.options.get(Options.CACHE_EXCLUDE)) {
                throw new Uncacheable("rune.cache.exclude is set");
            }
            long started = System.currentTimeMillis();
            SurefireInputs inputs = new SurefireInputs(cache, settings, attachments);
            inputs.checkTraceable();
            Declarations declared = new Declarations(spec.options, Modules.basedir(settings.project));
            Surroundings now = inputs.surroundings().ignoring(declared::ignores);
            Key key = setUp(inputs, declared, now);
            List<String> elements = inputs.classPath.listed();
            ProjectClasses classes = new ProjectClasses(elements);

            Path file = fileOf(elements);
            ImpactRecord record = new ImpactRecord(key.parts);
            Impact impact;
            try {
                record = read(file, key);
                impact = record.judge(classes, now);
            } catch (Uncacheable e) {
                impact = Impact.unjudged(Uncacheable.reason(e));
            }
            if (!round.spec.request.isListing()) {
                Recording recording = new Recording(cache, settings, inputs, classes.checksums.keySet());
                attachments.all.add(recording);
                Map<String, Long> checksums = classes.checksums;
                Findings.Judge judge = accesses -> new AccessFacts(accesses, now.afresh(), declared::ignores, started);
                ImpactRecord known = record;
                attachments.all.add(new RecordUpdate(
                        round,
                        spec,
                        settings,
                        file,
                        known,
                        () -> new Findings(recording.records(), known, unchanged(elements, checksums), judge)));
            }
            return impact;
        } catch (IOException | RuntimeException e) {
            return Impact.unjudged(Uncacheable.reason(e));
        }
    }

    /** Keys what every class depends on: the POMs, the dependencies, the JDK and how the JVMs start. */
    private Key setUp(SurefireInputs inputs, Declarations declared, Surroundings now) throws IOException {
        Key key = new Key(now);
        inputs.putSetUp(key, CHOOSING);
        inputs.classPath.putUntraced(key);
        declared.putInto(key);
        CachedTests.putOptions(key, spec.options);
        Set<String> used = settings.project.getArtifacts().stream()
                .map(artifact -> artifact.getGroupId() + ":" + artifact.getArtifactId())
                .collect(toCollection(HashSet::new));
        used.add(spec.module.key);
        for (MavenProject module : round.session.getAllProjects()) {
            if (used.contains(Modules.key(module))) {
                putPoms(key, module);
            }
        }
        return key;
    }

    /** Keys the POM as written, and its parents on disk. A plugin may have given the project another file. */
    private static void putPoms(Key key, MavenProject module) throws IOException {
        for (MavenProject heir = module; heir != null; heir = heir.getParent()) {
            File pom = heir.getModel().getPomFile();
            if (pom != null) {
                key.putContent(pom.toPath());
            }
        }
    }

    /** Tags choose among a class's tests, and other goals put jars in place of folders. So each choice has its own record. */
    private Path fileOf(List<String> elements) {
        List<Object> name = List.of(
                History.checkout(round.maven),
                spec.module.key,
                spec.key,
                settings.configuration.text("groups"),
                settings.configuration.text("excludedGroups"),
                elements);
        return round.history.home.file("impact", name.toString(), ".gz");
    }

    /** Reads the classes again, as they are too large to keep while the tests run. */
    private static ProjectClasses unchanged(List<String> elements, Map<String, Long> checksums) throws IOException {
        ProjectClasses classes = new ProjectClasses(elements);
        if (!classes.checksums.entrySet().containsAll(checksums.entrySet())) {
            throw new Uncacheable("its classes changed while the tests ran");
        }
        return classes;
    }

    private static ImpactRecord read(Path file, Key key) throws Uncacheable {
        if (!Files.exists(file)) {
            throw new Uncacheable("it has no record yet");
        }
        ImpactRecord record;
        try {
            record = ImpactRecord.read(file);
        } catch (IOException | RuntimeException damaged) {
            throw new Uncacheable("its record can't be read");
        }
        String changes = key.changesSince(record.setUp).stream()
                .limit(Input.MAX_NAMED_CHANGES)
                .collect(joining(", "));
        if (!changes.isEmpty()) {
            throw new Uncacheable(changes);
        }
        return record;
    }
}
