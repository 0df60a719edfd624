package dev.rune.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;

/** A record of the first time that a JVM did one kind of thing to one subject. */
public final class Access {
    /** What was done. The subject is an absolute path, unless noted. */
    public enum Kind {
        /** A path was probed. From here to {@link #ENSURE}, the detail is the file's {@link #stamp} just before. */
        EXISTENCE,
        /** A runner or a logger probed a path. The answer is no input if the run goes on to make the file. */
        GLANCE,
        SIZE,
        /** The subject is a path, a slash and the name of an attribute of the {@code unix} view. */
        ATTRIBUTE,
        /** A link or a path was resolved. */
        LINK,
        /** A file was read or a folder listed. A folder's detail is its names, each after a slash, or one slash. */
        CONTENT,
        /** A file was opened as a zip archive. */
        ARCHIVE,
        /** The subject is an archive, {@link #IN_ARCHIVE} and an entry. */
        ENTRY,
        /** A file or folder was created, or a file was emptied. */
        WRITE,
        /** A file or folder was created under a random name. */
        TEMPORARY,
        /** A file or folder that the JVM had not made was removed. */
        DELETE,
        /** The times, owner or permissions were set on a file that the JVM had not made. */
        TOUCH,
        /** A folder was made with its parents, unless it was there already. */
        ENSURE,
        /** A file was appended to. The detail is the length that it had, or {@link #ABSENT}. */
        APPEND,
        /** The time or some other detail of an archive's entry was read. There is no subject. */
        ENTRY_DETAILS,
        /** The clock was read. The subject is a time zone, and the detail is the caller. */
        DATE,
        /** A class asks for the number of CPUs. There is no subject, and the detail is that class. */
        PROCESSORS,
        /** An environment variable or a system property was read. The subject is its name. */
        VARIABLE,
        PROPERTY,
        /** Settings were listed. The subject is a {@link #family} name's start, or a star and its end. The detail is the caller. */
        VARIABLES,
        PROPERTIES,
        /** Something untraceable was used. The subject is a path or as in {@code process:git}, and the detail is the caller. */
        OUTSIDE,
        /** The record is incomplete, and the subject says why. */
        BROKEN,
        /** The cache derives this kind and the next two. This one tells only whether a path is a file, a folder or absent. */
        PRESENCE,
        /** The names in a folder, apart from those that the run had made or removed by then. */
        LISTING,
        /** The full path of the checkout or the repository. */
        PLACE;

        /** True if the access finds something out about a file, and changes nothing. */
        public boolean looksAtFile() {
            return compareTo(ENTRY) <= 0;
        }

        public boolean changesFile() {
            return compareTo(WRITE) >= 0 && compareTo(APPEND) <= 0;
        }
    }

    public static final String IN_ARCHIVE = "!/";
    public static final String ABSENT = "absent";
    public static final String FOLDER = "folder";

    public final Kind kind;
    public final String subject;
    public final String detail;
    /** Microseconds since the epoch. Each of a JVM's accesses has a later time than the one before. */
    public final long time;

    public Access(Kind kind, String subject, String detail, long time) {
        this.kind = kind;
        this.subject = subject;
        this.detail = detail;
        this.time = time;
    }

    /** Returns the path that the access is to, without an attribute's or an entry's name. */
    public String file() {
        int end = kind == Kind.ENTRY
                ? subject.lastIndexOf(IN_ARCHIVE)
                : kind == Kind.ATTRIBUTE ? Math.max(1, subject.lastIndexOf('/')) : subject.length();
        return subject.substring(0, end);
    }

    /** Describes a file by its time and size, which together with its change time reveal a change during one run. */
    public static String stamp(String path) {
        BasicFileAttributes file = Disk.stat(path);
        if (file == null) {
            return ABSENT;
        }
        return file.isRegularFile()
                ? file.lastModifiedTime().toMillis() + " " + file.size()
                : file.isDirectory() ? FOLDER : "other";
    }

    /** The detail that an access of this kind to a file has now. */
    public static String detail(Kind kind, String path) {
        if (kind == Kind.APPEND) {
            BasicFileAttributes file = Disk.stat(path);
            return file == null ? ABSENT : Long.toString(file.size());
        }
        String stamp = stamp(path);
        return kind == Kind.CONTENT && stamp.equals(FOLDER) ? "/" + String.join("/", Disk.names(path)) : stamp;
    }

    /** Reduces a name to lower-case letters and digits, as frameworks match {@code my-app.port} with {@code MY_APP_PORT}. */
    public static String family(String name) {
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) {
                letters.append(Character.toLowerCase(name.charAt(i)));
            }
        }
        return letters.toString();
    }

    /** Reads the accesses of a record, and throws if the record was cut short. */
    public static List<Access> decode(byte[] record) throws IOException {
        return read(new DataInputStream(new ByteArrayInputStream(record)));
    }

    public static List<Access> read(DataInputStream in) throws IOException {
        List<Access> all = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Kind kind = Kind.valueOf(in.readUTF());
            String subject = in.readUTF();
            byte[] detail = new byte[in.readInt()];
            in.readFully(detail);
            all.add(new Access(kind, subject, new String(detail, UTF_8), in.readLong()));
        }
        return all;
    }

    public static byte[] encode(List<Access> all) throws IOException {
        ByteArrayOutputStream record = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(record);
        out.writeInt(all.size());
        for (Access access : all) {
            out.writeUTF(access.kind.name());
            out.writeUTF(access.subject);
            byte[] detail = access.detail.getBytes(UTF_8);
            out.writeInt(detail.length);
            out.write(detail);
            out.writeLong(access.time);
        }
        return record.toByteArray();
    }
}
