package dev.rune.inputs;

import dev.rune.cache.key.Key;
import dev.rune.cache.store.Uncacheable;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Set;

/** Puts a project's files into a key, without build folders and those of version control and IDEs. */
final class ProjectFiles {
    private static final Set<String> TOOLS_FOLDERS = Set.of(".git", ".hg", ".svn", ".idea", ".settings", ".vscode");

    /** With more files than this, hashing them would take longer than running the goal. */
    private static final int MAX_FILES = 20_000;

    /** Files outside the module have a lower limit, because they are read again for every module. */
    private static final int MAX_SHARED_FILES = 2000;

    private static final long MAX_BYTES = 200_000_000;

    private final Key key;
    private final Path buildFolder;
    private final Set<Path> seen = new HashSet<>();
    private final Set<Path> walked = new HashSet<>();
    private final Path basedir;
    private int shared;
    private long bytes;

    ProjectFiles(Key key, Path basedir, Path buildFolder) {
        this.basedir = basedir;
        this.key = key;
        this.buildFolder = buildFolder;
    }

    void putWithModules(Path folder) throws IOException {
        put(folder, true);
    }

    void putWithoutModules(Path folder) throws IOException {
        put(folder, false);
    }

    private void put(Path top, boolean withModules) throws IOException {
        Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean leftOut = !folder.equals(top) && (isNoSource(folder) || (!withModules && isModule(folder)));
                // A folder is walked only once, since many parameters name folders that are in the key already.
                return leftOut || (withModules ? !walked.add(folder) : walked.contains(folder))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && seen.add(file)) {
                    count(file, attributes.size());
                    key.putContent(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private void count(Path file, long size) throws Uncacheable {
        bytes += size;
        shared += file.startsWith(basedir) ? 0 : 1;
        if (seen.size() > MAX_FILES || shared > MAX_SHARED_FILES || bytes > MAX_BYTES) {
            throw new Uncacheable("it could read too many files to compare, such as " + file);
        }
    }

    private boolean isNoSource(Path folder) {
        String name = String.valueOf(folder.getFileName());
        return folder.equals(buildFolder)
                || TOOLS_FOLDERS.contains(name)
                || (name.equals("target") && Files.exists(folder.resolveSibling("pom.xml")));
    }

    private static boolean isModule(Path folder) {
        return Files.exists(folder.resolve("pom.xml"));
    }
}
