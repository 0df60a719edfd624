package dev.rune.worker;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder of test classes whose listing lacks some. Surefire deals to its forks what it finds by listing, and as
 * excludes the names would cost it a match of every pattern against every file.
 */
final class HidingFolder extends File {
    private static final long serialVersionUID = 1;

    private final String packagePrefix;
    private final transient Set<String> hidden;

    HidingFolder(File folder, Set<String> hiddenClasses) {
        this(folder, "", hiddenClasses);
    }

    private HidingFolder(File folder, String packagePrefix, Set<String> hidden) {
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
