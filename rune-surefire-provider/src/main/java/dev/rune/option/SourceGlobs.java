package dev.rune.option;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.regex.Pattern;

/** Globs of source files, from a folder of sources. As in Surefire's includes, one without a slash matches in any package. */
public final class SourceGlobs {
    private final List<String> globs;
    private final List<Pattern> patterns;

    public SourceGlobs(List<String> written) {
        globs = written.stream().map(SourceGlobs::normal).collect(toList());
        patterns = globs.stream()
                .map(glob -> Pattern.compile(Globs.of(glob, "[^/]")))
                .collect(toList());
    }

    /** As Maven's plugins take them. */
    public List<String> forPlugins() {
        return globs;
    }

    /** Takes a path with slashes. */
    public boolean matchesFile(String path) {
        return patterns.stream().anyMatch(pattern -> pattern.matcher(path).matches());
    }

    /** False for a nested class. */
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
