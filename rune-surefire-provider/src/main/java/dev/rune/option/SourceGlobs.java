package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.regex.Pattern;

/** Globs of source files, from a folder of sources. As in Surefire's includes, one without a slash matches in any package. */
public final class SourceGlobs {
    /** These are the same globs in the form that Maven's plugins take. */
    public final List<String> forPlugins;

    private final List<Pattern> patterns;

    public SourceGlobs(List<String> written) {
        forPlugins = written.stream().map(SourceGlobs::normal).collect(toList());
        patterns = forPlugins.stream()
                .map(glob -> Pattern.compile(Globs.of(glob, "[^/]")))
                .collect(toList());
    }

    /** True if a glob matches the path, which must have forward slashes. */
    public boolean matchesFile(String path) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(path).matches());
    }

    /** True if a glob matches the class's source file. A nested class never matches. */
    public boolean matchesClass(String name) {
        return !name.contains("$") && matchesFile(name.replace('.', '/') + ".java");
    }

    private static String normal(String written) {
        String glob = written.replace('\\', '/')
                .replaceFirst("^(\\./)?src/(main|test)/java/", "")
                .replaceFirst("\\.(java|class|kt|\\*)$", "")
                .replace('.', '/')
                .replaceFirst("/$", "/**")
                .replaceFirst("\\*\\*$", "**/*");
        return (glob.contains("/") ? "" : "**/") + glob + ".java";
    }
}
