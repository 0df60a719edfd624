package dev.rune.spec;

import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.option.Schedule;

/** One module of a build, with its options. */
public final class ModuleSpec {
    /** The module's name in history and in the cache: {@code groupId:artifactId}. */
    public final String key;

    public final OptionValues options;

    /** False for a module that is in the build only because another needs it. */
    public final boolean isChosen;

    public ModuleSpec(String key, OptionValues options, boolean isChosen) {
        this.key = key;
        this.options = options;
        this.isChosen = isChosen;
    }

    /** True if Rune may spread the classes over JVMs. Those of a module in a group share a port or database, so it may not. */
    public boolean spreadsClasses() {
        return options.get(Options.SCHEDULE) == Schedule.CLASSES
                && options.get(Options.GROUP).isEmpty();
    }
}
