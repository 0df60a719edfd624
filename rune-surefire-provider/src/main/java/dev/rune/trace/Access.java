package dev.rune.trace;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The first time that a JVM did one kind of thing to one subject. */
public final class Access {
    /** What was done. The subject is an absolute path, unless noted. */
    public enum Kind {
        /** For this and the next four, the detail is the file's {@link #stamp} at the time. */
        EXISTENCE,
        SIZE,
        /** Of a folder, its listing. */
        CONTENT,
        /** Opened as a zip. */
        ARCHIVE,
        /** The subject is an archive, {@link #IN_ARCHIVE} and an entry. */
        ENTRY,
        /** Created or emptied. */
        WRITE,
        /** The detail is the length that the file had. */
        APPEND,
        /** A folder that is made, with its parents, if it is not there. */
        ENSURE,
        /** Of something that the JVM had not made. */
        DELETE,
        /** The subject is a name. */
        VARIABLE,
        PROPERTY,
        /** The subject is the start of a {@link #family} name, or a star and its end. The detail is the caller. */
        VARIABLES,
        PROPERTIES,
        /** The subject is as in {@code process:git}, and the detail is the caller. */
        OUTSIDE,
        /** The record is not whole. The subject says why. */
        BROKEN
    }

    public static final String IN_ARCHIVE = "!/";
    public static final String ABSENT = "absent";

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
    public static String stamp(File file) {
        return file.isFile() ? file.lastModified() + " " + file.length() : file.exists() ? "there" : ABSENT;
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
            all.add(new Access(Kind.valueOf(in.readUTF()), in.readUTF(), in.readUTF(), in.readLong()));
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
            out.writeUTF(access.detail);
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

    /** Milliseconds since the epoch. */
    public long time() {
        return time;
    }
}
