package dev.rune.inputs.impact;

import java.io.File;

import static java.util.stream.Collectors.summingLong;
import dev.rune.addons.Attachment;
import dev.rune.addons.Attachments;
import dev.rune.inputs.BuildCache;
import dev.rune.cache.CachedTests;
import dev.rune.cache.key.Declarations;
import java.nio.file.Files;
import java.util.HashSet;
import dev.rune.session.History;
import java.io.IOException;
import dev.rune.plan.Impact;
import dev.rune.cache.key.Input;
import dev.rune.cache.key.Key;
import java.util.List;
import java.util.Map;
import org.apache.maven.project.MavenProject;
import dev.rune.maven.affected.ModuleGraph;
import dev.rune.maven.Modules;
import java.nio.file.Path;
import dev.rune.inputs.Recording;
import dev.rune.cache.key.Roots;
import dev.rune.session.Round;
import java.util.Set;
import dev.rune.model.Status;
import dev.rune.inputs.SurefireInputs;
import dev.rune.maven.surefire.SurefireSettings;
import dev.rune.cache.key.Surroundings;
import dev.rune.model.TestCase;
import dev.rune.plan.TestPlan;
import dev.rune.model.TestResult;
import dev.rune.spec.TestSpec;
import dev.rune.cache.store.Uncacheable;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

/** One execution under {@code rune.impacted}. It judges the changes before the tests, and updates their record after. */
public final class ImpactWork {
    /** These parameters only choose among whole classes, or else keep the run from being recorded. */
    private static final Set<String> CHOOSING = Set.of("test", "failIfNoTests", "failIfNoSpecifiedTests");

    private static final int MAX_NAMED_CHANGES = 3;

    private final BuildCache cache;
    private final Round round;
    private final TestSpec spec;
    private final SurefireSettings settings;
    private final Attachments attachments;
    private final Path file;

    public ImpactWork(BuildCache cache, TestSpec spec, SurefireSettings settings, Attachments attachments) {
        this.cache = cache;
        this.spec = spec;
        this.settings = settings;
        this.attachments = attachments;
        round = cache.round;
        // Tags choose among the tests of a class, so each choice of tags has a record of its own.
        file = round.history.home.file(
                "impact",
                String.join(
                        " ",
                        History.checkout(round.maven),
                        spec.module.key,
                        spec.key,
                        settings.configuration.text("groups"),
                        settings.configuration.text("excludedGroups")),
                ".gz");
    }

    /** Finds what has changed for each class, and has the JVMs record, if any are to run tests. */
    public Impact judge() {
        try {
            long started = System.currentTimeMillis();
            SurefireInputs inputs = new SurefireInputs(cache, settings, attachments);
            inputs.checkTraceable();
            Declarations declared = new Declarations(spec.options, Modules.basedir(settings.project));
            Surroundings now = inputs.surroundings().ignoring(declared::ignores);
            Key key = setUp(inputs, declared, now);
            List<String> elements = inputs.classPath.listed();
            ProjectClasses classes = new ProjectClasses(elements);

            ImpactRecord record = new ImpactRecord(key.parts);
            Impact impact;
            try {
                record = read(key);
                impact = record.judge(classes, now);
            } catch (Uncacheable e) {
                impact = Impact.unjudged(Uncacheable.reason(e));
            }
            if (!round.spec.request.isListing()) {
                Recording recording = new Recording(cache, settings, inputs, classes.checksums.keySet());
                attachments.all.add(recording);
                attachments.all.add(new Update(
                        record,
                        recording,
                        elements,
                        classes.checksums,
                        accesses -> new AccessFacts(accesses, now.afresh(), declared::ignores, started)));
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

    private ImpactRecord read(Key key) throws Uncacheable {
        if (!Files.exists(file)) {
            throw new Uncacheable("it has no record yet");
        }
        ImpactRecord record;
        try {
            record = ImpactRecord.read(file);
        } catch (IOException | RuntimeException damaged) {
            throw new Uncacheable("its record can't be read");
        }
        String changes = key.differences(record.setUp).stream()
                .limit(MAX_NAMED_CHANGES)
                .map(name -> Input.describeChange(
                        Roots.label(name), !record.setUp.containsKey(name), !key.parts.containsKey(name)))
                .collect(joining(", "));
        if (!changes.isEmpty()) {
            throw new Uncacheable(changes);
        }
        return record;
    }

    /** Puts the classes that have run whole and passed into the record, and takes out those that have not passed. */
    private final class Update implements Attachment {
        private final ImpactRecord record;
        private final Recording recording;
        private final List<String> elements;
        private final Map<String, Long> checksumsBefore;
        private final Findings.Judge judge;

        Update(
                ImpactRecord record,
                Recording recording,
                List<String> elements,
                Map<String, Long> checksumsBefore,
                Findings.Judge judge) {
            this.record = record;
            this.recording = recording;
            this.elements = elements;
            this.checksumsBefore = checksumsBefore;
            this.judge = judge;
        }

        @Override
        public void testsEnded(TestPlan plan, List<TestResult> results, boolean complete) {
            Set<String> unpassed = results.stream()
                    .filter(result -> result.status().isRed() || result.status() == Status.FLAKY)
                    .map(ImpactWork::classOf)
                    .collect(toSet());
            try {
                if (complete && ranWholeClasses(plan, !unpassed.isEmpty())) {
                    addPasses(plan, results, unpassed);
                }
            } catch (IOException | RuntimeException e) {
                round.explain(spec.options, spec.execution.label, "is not recorded: " + Uncacheable.reason(e));
            }
            record.passes.keySet().removeAll(unpassed);
            round.history.home.keep(file, record::write);
        }

        private void addPasses(TestPlan plan, List<TestResult> results, Set<String> unpassed) throws IOException {
            ProjectClasses classes = new ProjectClasses(elements);
            if (!classes.checksums.entrySet().containsAll(checksumsBefore.entrySet())) {
                throw new Uncacheable("its classes changed while the tests ran");
            }
            Findings findings = new Findings(recording.records(), record, classes, judge);
            Map<String, Long> millis =
                    results.stream().collect(groupingBy(ImpactWork::classOf, summingLong(TestResult::millis)));
            // A nested class that is asked for alone says nothing of the class around it.
            Set<String> passed = plan.chosenClasses().stream()
                    .filter(name -> name.equals(TestCase.topLevel(name)) || !isNamed())
                    .map(TestCase::topLevel)
                    .collect(toCollection(HashSet::new));
            record.passes.keySet().removeIf(name -> name.equals(Impact.CLASSLESS)
                    ? plan.isWhole
                    : !classes.has(name.replace('.', '/')));
            if (plan.isWhole && findings.hasSeen(Impact.CLASSLESS)) {
                passed.add(Impact.CLASSLESS);
            }
            passed.removeAll(unpassed);
            for (String name : passed) {
                record.passes.put(name, new ImpactRecord.Pass(findings.of(name), millis.getOrDefault(name, 0L)));
            }
            round.history.failed.classesPassed(spec.module.key, spec.key, passed);
        }
    }

    /** False if something may have left out some of a class's tests, or changed its code as it ran. */
    private boolean ranWholeClasses(TestPlan plan, boolean anyFailure) {
        return plan.bounds.isAssigned()
                && !plan.search.needsListing
                && !spec.is(TestSpec.Trait.DEBUGGED)
                && !settings.configuration.text("test").contains("#")
                && !(anyFailure && settings.configuration.number("skipAfterFailureCount") > 0);
    }

    private boolean isNamed() {
        return !settings.configuration.text("test").isEmpty();
    }

    private static String classOf(TestResult result) {
        return TestCase.topLevel(result.test.address.owner);
    }
}
