package dev.rune.trace;

import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;

/**
 * Notes what a JVM is about to make, change and remove. If a call can fail because of what is at the path, it is also
 * noted as a read of that path. All paths are absolute.
 */
final class Writes {
    // Linux's flags for open(2).
    static final int WRITING = 0x1 | 0x2;
    static final int CREATE = 0x40;
    static final int TRUNCATE = 0x200;
    static final int APPEND = 0x400;
    private static final int EXCLUSIVE = 0x80;

    private final Journal journal;
    private final Reads reads;
    private final CallSites callSites;

    Writes(Journal journal, Reads reads, CallSites callSites) {
        this.journal = journal;
        this.reads = reads;
        this.callSites = callSites;
    }

    void opened(String name, int flags) {
        if ((flags & WRITING) == 0) {
            reads.read(Access.Kind.CONTENT, name);
            return;
        }
        if (reads.isOwn(name) || Disk.isDevice(Disk.normal(name))) {
            return;
        }
        String path = reads.isOwnName(name) ? Disk.real(name) : name;
        BasicFileAttributes file = Disk.stat(path);
        boolean fails = file == null ? (flags & CREATE) == 0 : file.isDirectory() || !Disk.isWritable(path);
        if (fails || (flags & CREATE) == 0) {
            reads.probe(Access.Kind.EXISTENCE, path);
        }
        if (fails) {
            return;
        }
        if ((flags & EXCLUSIVE) != 0) {
            created(path);
        } else if ((flags & APPEND) != 0) {
            reads.probe(Access.Kind.EXISTENCE, Disk.parent(Disk.normal(path)));
            note(Access.Kind.APPEND, path);
        } else if ((flags & TRUNCATE) != 0) {
            made(Access.Kind.WRITE, path);
        } else {
            // The file is not truncated, so its old content is an input.
            reads.read(Access.Kind.CONTENT, path);
            if (file == null) {
                made(Access.Kind.WRITE, path);
            }
        }
    }

    /** Notes a call that makes a file or folder only if nothing has that name yet. */
    void created(String path) {
        if (reads.isOwnName(path)) {
            return;
        }
        Callers callers = new Callers();
        if (callers.includes("java.nio.file.TempFileHelper", "create")) {
            made(Access.Kind.TEMPORARY, path);
        } else if (!callers.isEnsuringFolders()) {
            reads.probe(Access.Kind.EXISTENCE, path);
            if (!Disk.has(path)) {
                made(Access.Kind.WRITE, path);
            }
        }
    }

    /** Notes File.mkdir. Most callers ignore its result, and then it does not matter whether the folder was there. */
    void madeFolder(String path) {
        String parent = Disk.parent(Disk.normal(path));
        Callers callers = new Callers();
        if (!callers.isEnsuringFolders() && !usesResult(callers) && Disk.has(parent)) {
            reads.probe(Access.Kind.EXISTENCE, parent);
            ensured(path);
        } else {
            created(path);
        }
    }

    /** Notes File.mkdirs. If the caller uses the result, whether the folder was there is an input. */
    void madeFolders(String path) {
        if (!reads.isOwnName(path) && usesResult(new Callers())) {
            reads.read(Access.Kind.EXISTENCE, path);
        }
        ensured(path);
    }

    void ensured(String path) {
        if (!reads.isOwnName(path)) {
            note(Access.Kind.ENSURE, path);
        }
    }

    void made(Access.Kind kind, String path) {
        if (!reads.isOwnName(path)) {
            reads.probe(Access.Kind.EXISTENCE, Disk.parent(Disk.normal(path)));
            note(kind, path);
            reads.takeAsOwn(path);
        }
    }

    void touched(String path) {
        if (!reads.isOwn(path)) {
            reads.probe(Access.Kind.EXISTENCE, path);
            if (Disk.has(path)) {
                note(Access.Kind.TOUCH, reads.isOwnName(path) ? Disk.real(path) : path);
            }
        }
    }

    void renamed(String source, String target) {
        readAll(source);
        if (isFolder(source) || isFolder(target)) {
            reads.read(Access.Kind.CONTENT, target);
        }
        if (Disk.has(source) && !isFullFolder(target)) {
            removed(source);
            made(Access.Kind.WRITE, target);
        }
    }

    void deleted(String path) {
        if (reads.isOwnName(path)) {
            return;
        }
        reads.probe(Access.Kind.EXISTENCE, path);
        if (isFolder(path)) {
            reads.read(Access.Kind.CONTENT, path);
        }
        if (Disk.has(path) && !isFullFolder(path)) {
            removed(path);
        }
    }

    private void removed(String path) {
        if (!reads.isOwnName(path)) {
            note(Access.Kind.DELETE, path);
            reads.takeAsOwn(path);
        }
    }

    /** Notes all that is being moved as read, because reads under the new name count as the JVM's own and are not noted. */
    private void readAll(String path) {
        reads.read(Access.Kind.CONTENT, path);
        if (!reads.isOwnName(path) && isFolder(path)) {
            for (String name : Disk.names(path)) {
                readAll(path + "/" + name);
            }
        }
    }

    private boolean usesResult(Callers callers) {
        return !callers.isForBystander()
                && !callSites.ignoresResultOfMkdir(
                        callers.firstOutside("java.io.File").getClassName());
    }

    private void note(Access.Kind kind, String path) {
        journal.add(kind, Disk.normal(path), Access.detail(kind, path));
    }

    private static boolean isFolder(String path) {
        BasicFileAttributes file = Disk.stat(path, LinkOption.NOFOLLOW_LINKS);
        return file != null && file.isDirectory();
    }

    private static boolean isFullFolder(String path) {
        return isFolder(path) && !Disk.names(path).isEmpty();
    }
}
