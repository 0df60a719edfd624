package dev.rune.run.pool;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder of test classes whose listing hides some, so that Surefire does not deal them to its forks. Excludes would
 * do that too, but Surefire would have to match every pattern against every file.
 */
final class HidingFolder extends File {
    private static final long serialVersionUID = 1;

    private final String packagePrefix;
    private final transient Set<String> hidden;

    HidingFolder(File folder, String packagePrefix, Set<String> hidden) {
        super(folder.getPath());
        this.packagePrefix = packagePrefix;
        this.hidden = hidden;
    }

    @Override
    public File[] listFiles() {
        return Stream.of(requireNonNullElse(super.listFiles(), new File[0]))
                .filter(file -> file.isDirectory()
                        || !hidden.contains(packagePrefix + file.getName().replaceFirst("\\.class$", "")))
                .map(file -> new HidingFolder(file, packagePrefix + file.getName() + ".", hidden))
                .toArray(File[]::new);
    }
}
