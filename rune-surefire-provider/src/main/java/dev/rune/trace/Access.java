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

/** The first time that a JVM did one kind of thing to one subject. */
public final class Access {
    /** What was done. The subject is an absolute path, unless noted. */
    public enum Kind {
        /** For this kind and those up to {@link #ENSURE}, the detail is the file's {@link #stamp} just before. */
        EXISTENCE,
        /** A runner's or logger's probe, whose answer makes no difference if the run goes on to make the file. */
        GLANCE,
        SIZE,
        /** The subject is a path, a slash and the name of an attribute of the {@code unix} view. */
        ATTRIBUTE,
        /** Where a link or a path leads. */
        LINK,
        /** Of a folder, the detail is its names, each after a slash, or a slash alone. */
        CONTENT,
        /** Opened as a zip. */
        ARCHIVE,
        /** The subject is an archive, {@link #IN_ARCHIVE} and an entry. */
        ENTRY,
        /** Created or emptied. */
        WRITE,
        /** Created under a random name. */
        TEMPORARY,
        /** Of something that the JVM had not made. */
        DELETE,
        /** The times, owner or permissions were set, of something that the JVM had not made. */
        TOUCH,
        /** A folder that is made, with its parents, if it is not there. */
        ENSURE,
        /** The detail is the length that the file had, or {@link #ABSENT}. */
        APPEND,
        /** The time or some other detail of an archive's entry was read. There is no subject. */
        ENTRY_DETAILS,
        /** The subject is a time zone, and the detail is the caller. */
        DATE,
        /** The number of CPUs. There is no subject, and the detail is the class that uses it. */
        PROCESSORS,
        /** The subject is a name. */
        VARIABLE,
        PROPERTY,
        /** The subject is the start of a {@link #family} name, or a star and its end. The detail is the caller. */
        VARIABLES,
        PROPERTIES,
        /** The subject is a path or as in {@code process:git}, and the detail is the caller. */
        OUTSIDE,
        /** The record is not whole. The subject says why. */
        BROKEN,
        /** No tracer notes the last three, which the cache derives. This one tells only a file, a folder or nothing. */
        PRESENCE,
        /** The names in a folder, apart from those that the run had made or removed by then. */
        LISTING,
        /** The full path of the checkout or the repository. */
        PLACE
    }

    public static final String IN_ARCHIVE = "!/";
    public static final String ABSENT = "absent";
    public static final String FOLDER = "folder";

    private final Kind kind;
    private final String subject;
    private final String detail;
    private final long time;

    public Access(Kind kind, String subject, String detail, long time) {
        this.kind = kind;
        this.subject = subject;
        this.detail = detail;
        this.time = time;
    }

    /** Enough to notice a change during one run, together with the time of the file's last change. */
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

    /** The form in which frameworks match {@code my-app.port} with {@code MY_APP_PORT}. */
    public static String family(String name) {
        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) {
                letters.append(Character.toLowerCase(name.charAt(i)));
            }
        }
        return letters.toString();
    }

    /** Throws if the record was cut short. */
    public static List<Access> decode(byte[] record) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(record));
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

    public Kind kind() {
        return kind;
    }

    public String subject() {
        return subject;
    }

    public String detail() {
        return detail;
    }

    /** Microseconds since the epoch. Each of a JVM's accesses has a later time than the one before. */
    public long time() {
        return time;
    }
}
