package dev.rune.spec;

import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;

/** What one build has been asked to do. */
public final class BuildSpec {
    public final Request request;

    /** The goals and phases of the command line, or else the POM's default ones. */
    public final List<String> tasks;

    public final OptionValues options;

    /** What the user has given with {@code -D}. */
    public final Properties userProperties;

    /** The keys of the modules whose tests are chosen, sorted. */
    public final List<String> chosenModules;

    /** Tells whether the build's goals reach an execution, by its name in history. */
    public final Predicate<String> reaches;

    public BuildSpec(
            Request request,
            List<String> tasks,
            OptionValues options,
            Properties userProperties,
            List<String> chosenModules,
            Predicate<String> reaches) {
        this.request = request;
        this.tasks = tasks;
        this.options = options;
        this.userProperties = userProperties;
        this.chosenModules = chosenModules;
        this.reaches = reaches;
    }

    /** True under {@code rune.failFast=false}. */
    public boolean goesOnPastTests() {
        return !options.get(Options.FAIL_FAST).orElse(true);
    }

    /** False for a module that is only built. */
    public boolean tests(ModuleSpec module) {
        return module.isChosen && (request.isListing() || !options.get(Options.NO_RUN));
    }

    /** True if only the tests that a change can have affected are to run. */
    public boolean narrowsToImpact() {
        return options.get(Options.IMPACTED) || request.pass == Request.Pass.QUICK;
    }

    public boolean recordsImpact() {
        return options.get(Options.IMPACTED) || request.pass != Request.Pass.ONLY;
    }
}
