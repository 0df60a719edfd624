package dev.rune.cache.key;

import dev.rune.option.Globs;
import dev.rune.option.OptionValues;
import dev.rune.option.Options;
import dev.rune.trace.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a module adds to its inputs with {@code rune.cache.inputs}, and takes from them with {@code rune.cache.ignore}. */
public final class Declarations {
    private static final String VARIABLE = "env:";
    private static final String PROPERTY = "property:";
    private static final Pattern NOT_A_FILE = Pattern.compile("(env|property|process|network|native):.*");

    private final Path basedir;
    private final List<String> inputs;
    private final List<String> ignored;
    private final List<Pattern> ignoredPatterns = new ArrayList<>();

    public Declarations(OptionValues options, Path basedir) {
        this.basedir = basedir;
        inputs = options.get(Options.CACHE_INPUTS);
        ignored = options.get(Options.CACHE_IGNORE);
        for (String item : ignored) {
            boolean isFile = !NOT_A_FILE.matcher(item).matches();
            ignoredPatterns.add(
                    Pattern.compile(isFile ? Globs.ofFiles(basedir, item) : Globs.of(item, ".") + "(:\\d+)?"));
        }
    }

    public boolean ignores(Access.Kind kind, String subject) {
        String name = kind == Access.Kind.VARIABLE ? VARIABLE : kind == Access.Kind.PROPERTY ? PROPERTY : "";
        return ignoredPatterns.stream()
                .anyMatch(pattern -> pattern.matcher(name + subject).matches());
    }

    public void putInto(Key key) throws IOException {
        key.put("rune.cache.ignore", ignored.toString());
        for (String item : inputs) {
            if (item.startsWith(VARIABLE)) {
                key.putSetting(Access.Kind.VARIABLE, item.substring(VARIABLE.length()));
            } else if (item.startsWith(PROPERTY)) {
                key.putSetting(Access.Kind.PROPERTY, item.substring(PROPERTY.length()));
            } else if (item.matches(".*[*?].*")) {
                Path folder =
                        basedir.resolve(item.replaceFirst("[^/]*[*?].*", "")).normalize();
                Pattern wanted = Pattern.compile(Globs.ofFiles(basedir, item));
                key.putFiles(folder, name -> wanted.matcher(folder + "/" + name).matches());
            } else {
                key.putContent(basedir.resolve(item));
            }
        }
    }
}
