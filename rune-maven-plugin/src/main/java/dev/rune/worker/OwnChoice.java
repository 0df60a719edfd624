package dev.rune.worker;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.rune.bench.Benchmarks;
import dev.rune.direct.Harnesses;
import dev.rune.direct.OwnTests;
import dev.rune.dispatch.Division;
import dev.rune.doctest.DocTests;
import dev.rune.maven.Modules;
import dev.rune.model.Batch;
import dev.rune.model.TestCase;
import dev.rune.option.Options;
import dev.rune.option.SourceGlobs;
import dev.rune.report.Folders;
import dev.rune.selection.NameFilter;
import dev.rune.selection.Scope;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.maven.project.MavenProject;

/** Finds the tests of one of Rune's own executions, and chooses those that this build runs. */
final class OwnChoice {
    final OwnTests tests;
    private final List<TestCase> chosen = new ArrayList<>();

    /** Tells the reporters how the classes are divided, and the filter what it was tried on. */
    OwnChoice(ExecutionContext context, OwnGoal.Kind kind) throws IOException {
        RunSelection selection = context.run.selection;
        Predicate<String> asked;
        try (TestClasses classes = new TestClasses(context.session, context.settings, context.plugins)) {
            tests = find(context, kind, classes);
            String pattern = context.settings.configuration().text("test");
            Optional<ScanPatterns> patterns = pattern.isEmpty() ? Optional.empty() : classes.patterns();
            asked = patterns.isEmpty() ? name -> true : patterns.get().matching(List.of(pattern), List.of());
        }
        List<TestCase> candidates = tests.all().stream()
                .filter(test -> asked.test(test.className()))
                .collect(toList());
        if (!candidates.isEmpty()) {
            choose(context, candidates, selection);
        }
        if (!candidates.isEmpty() && kind == OwnGoal.Kind.BENCH) {
            context.run.benchResults.found();
        }
        selection.matches.triedOn(candidates.stream().map(NameFilter::nameOf).collect(toList()));
    }

    /** Those of the bounds, unless all of them are gone, as after a rename. */
    List<TestCase> within(Batch bounds) {
        boolean anyLeft = tests.all().stream().anyMatch(test -> bounds.wants(test.address()));
        return chosen.stream()
                .filter(test -> !anyLeft || bounds.wants(test.address()))
                .collect(toList());
    }

    private void choose(ExecutionContext context, List<TestCase> candidates, RunSelection selection) {
        MavenProject project = context.session.getCurrentProject();
        boolean whole = selection.keepsWhole(project);
        Function<TestCase, String> unitOf = test -> whole ? Division.WHOLE : test.unit();
        List<List<String>> units =
                candidates.stream().map(unitOf).distinct().map(List::of).collect(toList());
        Set<String> own = units.stream()
                .filter(selection.owned(project, context.executionKey))
                .map(unit -> unit.get(0))
                .collect(toSet());
        context.run.dispatcher.divided(context.execution, new Division(units, own));
        for (TestCase test : candidates) {
            if (selection.filter.takes(test) && own.contains(unitOf.apply(test))) {
                chosen.add(test);
            } else if (selection.filter.takes(test)) {
                // Only rune:merge can tell whether another shard had a match.
                selection.matches.matched();
            }
        }
    }

    private static OwnTests find(ExecutionContext context, OwnGoal.Kind kind, TestClasses classes) throws IOException {
        MavenProject project = context.session.getCurrentProject();
        List<String> arguments = context.options.get(Options.ARGS);
        if (kind == OwnGoal.Kind.DOCTESTS) {
            return new DocTests(
                    project.getCompileSourceRoots().stream()
                            .map(project.getBasedir().toPath()::resolve)
                            .distinct()
                            .collect(toList()),
                    Charset.forName(project.getProperties()
                            .getProperty(
                                    "project.build.sourceEncoding",
                                    Charset.defaultCharset().name())),
                    Folders.emptied(Modules.buildFolder(project).resolve("rune/doctests")));
        }
        if (kind == OwnGoal.Kind.BENCH) {
            Path main = Path.of(project.getBuild().getOutputDirectory());
            Map<Path, List<String>> folders = new LinkedHashMap<>(Map.of(main, TestClasses.namesIn(main)));
            folders.put(context.settings.configuration().file("testClassesDirectory"), classes.all);
            return new Benchmarks(folders, classes.files, arguments, context.run.benchResults);
        }
        List<String> harnesses = classes.all.stream()
                .filter(new SourceGlobs(context.options.get(Options.HARNESS))::matchesClass)
                .collect(toList());
        context.run.harnessGlobs.merge(context.options.get(Options.HARNESS), !harnesses.isEmpty(), Boolean::logicalOr);
        // The arguments are JMH's then.
        return new Harnesses(
                harnesses, classes.files, Scope.of(context.session).runsBenchmarks() ? List.of() : arguments);
    }
}
