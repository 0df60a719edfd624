package dev.rune.worker;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.rune.direct.Harnesses;
import dev.rune.dispatch.Division;
import dev.rune.dispatch.Execution;
import dev.rune.maven.MavenOptions;
import dev.rune.model.Survey;
import dev.rune.model.TestCase;
import dev.rune.option.Option;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.SourceGlobs;
import dev.rune.provider.batch.ClassGroups;
import dev.rune.selection.DeclaredTests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;

/** The classes of one execution that a shard, a filter or {@code rune.harness} leaves out. No JVM is needed to find them. */
final class ClassChoice {
    static final ClassChoice ALL = new ClassChoice();

    /** As {@code Ticket} takes them. */
    final Set<String> leftOut = new TreeSet<>();

    /** The tests that the class files declare, in the classes that are kept. Known under a filter or a listing. */
    final List<String> declared = new ArrayList<>();

    private final List<String> classesWithTests = new ArrayList<>();
    private boolean opaque;
    private boolean empty;
    private boolean needsListing;

    private ClassChoice() {}

    /** Tells the reporters how the classes are divided. */
    static ClassChoice make(
            RunState run,
            MavenSession session,
            SurefireSettings settings,
            BuildPluginManager plugins,
            Execution execution,
            boolean stock)
            throws IOException {
        OptionValues options = new MavenOptions(session).ofModule();
        RunSelection selection = run.selection;
        boolean byName = selection.isFiltering() || selection.isListing();
        // A later build may take this one's events for its timings, and must know what stays together.
        if (!byName
                && selection.shard().isEmpty()
                && Stream.<Option<?>>of(Options.JSON, Options.HARNESS, Options.FIXTURES)
                        .noneMatch(options::isChanged)) {
            return ALL;
        }
        try (TestClasses classes = new TestClasses(session, settings, plugins)) {
            Optional<ScanPatterns> patterns = classes.patterns();
            List<String> candidates = classes.all.stream()
                    .filter(patterns.isEmpty() ? name -> true : patterns.get().candidates())
                    .collect(toCollection(ArrayList::new));
            ClassChoice choice = new ClassChoice();
            boolean onlyHarnesses =
                    choice.hideHarnesses(new SourceGlobs(options.get(Options.HARNESS)), classes, candidates, settings);
            Survey survey = ClassGroups.of(candidates, classes.files);
            String obstacle = classes.otherSource().isEmpty() ? survey.obstacle() : classes.otherSource();
            boolean divisible = obstacle.isEmpty() && !stock && patterns.isPresent();
            boolean whole = !divisible || selection.keepsWhole(session.getCurrentProject());
            if (selection.shard().isPresent() && !obstacle.isEmpty() && !stock) {
                run.dispatcher.notice(execution.label() + " is not split among shards: " + obstacle + ".");
            }
            Predicate<List<String>> owned =
                    selection.owned(session.getCurrentProject(), SurefireSettings.keyOf(settings.goal()));
            run.dispatcher.divided(
                    execution,
                    choice.divide(whole ? List.of(List.of(Division.WHOLE)) : survey.groups(), owned)
                            .under(
                                    settings.filters(),
                                    settings.configuration().flag("failIfNoTests") && !byName && !onlyHarnesses));
            if (byName || options.isChanged(Options.FIXTURES)) {
                choice.opaque = !classes.otherSource().isEmpty() || classes.hasUnknownEngine();
            }
            if (byName) {
                choice.filter(selection, classes, divisible ? survey.groups() : List.of(candidates));
                choice.needsListing |= !divisible || selection.isListing() || run.onlyFailed;
            }
            if (options.isChanged(Options.FIXTURES)) {
                candidates.stream()
                        .filter(name -> !choice.leftOut.contains(name)
                                && !new DeclaredTests(classes.files, name)
                                        .names()
                                        .isEmpty())
                        .forEach(choice.classesWithTests::add);
            }
            choice.empty |= onlyHarnesses;
            return choice;
        }
    }

    /** True if no JVM need start. */
    boolean isEmpty() {
        return empty;
    }

    /** False if the classes that are kept run whole. */
    boolean needsListing() {
        return needsListing;
    }

    /** Of those that are kept. Known where there are fixtures. */
    List<String> classesWithTests() {
        return classesWithTests;
    }

    /** Known where there are fixtures. */
    boolean mayHaveTests() {
        return opaque || !classesWithTests.isEmpty();
    }

    /** Takes them out of the candidates. Returns true if Surefire would complain that it has found nothing else. */
    private boolean hideHarnesses(
            SourceGlobs globs, TestClasses classes, List<String> candidates, SurefireSettings settings) {
        Predicate<String> isHarness = name -> Harnesses.isOnlyHarness(globs, classes.files, name);
        candidates.stream().filter(isHarness).forEach(leftOut::add);
        candidates.removeAll(leftOut);
        boolean explained = settings.configuration().text("test").isEmpty()
                ? classes.all.stream().anyMatch(isHarness)
                : !leftOut.isEmpty();
        return explained && candidates.isEmpty() && classes.otherSource().isEmpty();
    }

    private Division divide(List<List<String>> groups, Predicate<List<String>> owned) {
        List<List<String>> units = new ArrayList<>();
        Set<String> own = new HashSet<>();
        for (List<String> group : groups) {
            List<String> topLevel =
                    group.stream().map(TestCase::topLevel).distinct().collect(toList());
            if (owned.test(topLevel)) {
                own.addAll(topLevel);
            } else {
                leftOut.addAll(group);
                // Tests without a class go with the first group.
                leftOut.addAll(units.isEmpty() ? List.of("") : List.of());
            }
            units.add(topLevel);
        }
        empty = own.isEmpty() && !groups.isEmpty();
        return new Division(units, own);
    }

    private void filter(RunSelection selection, TestClasses classes, List<List<String>> groups) throws IOException {
        boolean anyKept = !classes.otherSource().isEmpty();
        selection.matches.triedOn(List.of());
        for (List<String> group : groups) {
            List<DeclaredTests> tests = group.stream()
                    .map(name -> new DeclaredTests(classes.files, name))
                    .collect(toList());
            List<String> names =
                    tests.stream().flatMap(ofClass -> ofClass.names().stream()).collect(toList());
            selection.matches.triedOn(names);
            if (!opaque && tests.stream().noneMatch(ofClass -> ofClass.mayMatch(selection.filter))) {
                leftOut.addAll(group);
            } else if (empty || (!group.isEmpty() && leftOut.containsAll(group))) {
                // Only rune:merge can tell whether another shard had a match.
                selection.matches.matched();
            } else {
                anyKept |= !group.isEmpty();
                declared.addAll(names);
                needsListing |= opaque || !group.stream().allMatch(selection.filter::takesClass);
            }
        }
        empty |= !anyKept;
    }
}
