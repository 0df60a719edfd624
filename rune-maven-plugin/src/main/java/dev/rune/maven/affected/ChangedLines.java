package dev.rune.maven.affected;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rune.option.Globs;
import dev.rune.report.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of some files that are new or changed since a git base, whether they are committed or not. */
public final class ChangedLines {
    private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");

    /** These options override whatever the user's configuration and attributes say of diffs. */
    private static final String DIFF = "diff --unified=0 --inter-hunk-context=0 --find-renames -l0 --text --no-color"
            + " --no-ext-diff --no-textconv --diff-algorithm=myers --ignore-cr-at-eol --src-prefix=a/ --dst-prefix=b/";

    /** The base as the user would name it. */
    public final String base;

    /** The numbers of the changed lines, by the paths that were asked for. */
    public final SortedMap<String, BitSet> byFile = new TreeMap<>();

    public ChangedLines(String base) {
        this.base = base;
    }

    /** Throws with the reason if the changes since a base can't be known. */
    public static void check(Git inProject, String given) throws IOException {
        known(inProject, given);
    }

    /** The paths start at the folder. Throws with the reason if the changes can't be known. */
    public static ChangedLines since(String given, Git inProject, Path folder, Collection<String> paths)
            throws IOException {
        Base base = known(inProject, given);
        Map<String, String> inRepository = new HashMap<>();
        for (String path : paths) {
            Path file = folder.resolve(path);
            Path real =
                    Files.exists(file) ? file.toRealPath() : folder.toRealPath().resolve(path);
            inRepository.put(path, Globs.slashed(base.root.relativize(real.normalize())));
        }
        ChangedLines changed = new ChangedLines(base.name);
        Path scratch = Files.createTempDirectory("rune-git");
        try {
            Git git = inProject.in(base.root).withScratchIn(scratch);
            trackNew(git, Set.copyOf(inRepository.values()), scratch.resolve("new-files"));
            for (String mergeBase : paths.isEmpty() ? List.<String>of() : base.mergeBases) {
                Map<String, BitSet> added = addedLines(diff(git, mergeBase, paths));
                // A line that any of the bases has is not this change's work, and would only water the figure down.
                inRepository.forEach((path, name) -> changed.byFile.merge(
                        path, (BitSet) added.getOrDefault(name, new BitSet()).clone(), (all, more) -> {
                            all.and(more);
                            return all;
                        }));
            }
        } finally {
            Folders.remove(scratch);
        }
        changed.byFile.values().removeIf(BitSet::isEmpty);
        return changed;
    }

    private static Base known(Git inProject, String given) throws IOException {
        Base base = new Base(inProject, given);
        if (!base.unknown.isEmpty()) {
            throw new IOException(base.unknown + ".");
        }
        return base;
    }

    /** Git finds a rename only if it has been told of the new name. */
    private static void trackNew(Git git, Set<String> wanted, Path list) throws IOException {
        String untracked = Stream.of(git.call("ls-files", "-z", "--others", "--exclude-standard")
                        .split("\0", -1))
                .filter(wanted::contains)
                .map(":(literal)"::concat)
                .collect(joining("\0"));
        if (!untracked.isEmpty()) {
            Files.writeString(list, untracked);
            git.call("add", "--intent-to-add", "--pathspec-file-nul", "--pathspec-from-file=" + list);
        }
    }

    /** Compares all files with the paths' extensions, since a renamed file's old name is not among the paths. */
    private static String diff(Git git, String mergeBase, Collection<String> paths) throws IOException {
        return git.call(Stream.of(
                        Stream.of(DIFF.split(" ")),
                        Stream.of(mergeBase, "--"),
                        paths.stream()
                                .map(path -> "*" + path.replaceFirst(".*[./]", ""))
                                .distinct())
                .flatMap(part -> part)
                .toArray(String[]::new));
    }

    private static Map<String, BitSet> addedLines(String patch) {
        Map<String, BitSet> byName = new HashMap<>();
        BitSet lines = new BitSet();
        boolean inHeader = false;
        for (String line : patch.split("\n", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (line.startsWith("diff --git ")) {
                inHeader = true;
            } else if (inHeader && line.startsWith("+++ ")) {
                lines = byName.computeIfAbsent(nameIn(line), first -> new BitSet());
                inHeader = false;
            } else if (hunk.lookingAt()) {
                int first = Integer.parseInt(hunk.group(1));
                lines.set(first, first + Integer.parseInt(requireNonNullElse(hunk.group(2), "1")));
            }
        }
        return byName;
    }

    /** Git ends a name that has a space with a tab, and quotes one that has a quote or a backslash. */
    private static String nameIn(String header) {
        String name = header.substring("+++ ".length()).replaceFirst("\t$", "");
        return (name.startsWith("\"") ? name.substring(1, name.length() - 1).replaceAll("\\\\(.)", "$1") : name)
                .substring("b/".length());
    }
}
