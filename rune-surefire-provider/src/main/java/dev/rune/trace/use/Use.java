package dev.rune.trace.use;

import org.jspecify.annotations.Nullable;

/** Something of the project's that a test class can use. */
public final class Use {
    /** What is used. The subject is a class's name, with slashes, unless noted. */
    public enum Kind {
        /** A method ran. The detail is its name and descriptor. */
        METHOD,
        /** A class was loaded or looked for. */
        CLASS,
        /** A scanner read a class file to see its supertypes and annotations. */
        HEADER,
        /** A class file was read as data, or Rune can't tell which of its methods ran. */
        BYTES,
        /** The subject is that of an access, and the detail is its kind. */
        ACCESS,
        /** This kind and the next two only mark moments, and no test class is said to use them. */
        INITIALISER_START,
        INITIALISER_END,
        /** An object was put into one of the class's static fields, from outside its initialiser. The detail tells where. */
        STATIC_STORE
    }

    private static final String VERSIONS = "META-INF/versions/";

    public final Kind kind;
    public final String subject;
    public final String detail;

    public Use(Kind kind, String subject, String detail) {
        this.kind = kind;
        this.subject = subject;
        this.detail = detail;
    }

    /** Returns the class that a class file is for, given its path in a folder or an archive of the class path. */
    public static String classOf(String file) {
        int start = file.startsWith(VERSIONS) ? file.indexOf('/', VERSIONS.length()) + 1 : 0;
        return file.substring(start, file.length() - ".class".length());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Use
                && kind == ((Use) other).kind
                && subject.equals(((Use) other).subject)
                && detail.equals(((Use) other).detail);
    }

    @Override
    public int hashCode() {
        return (subject.hashCode() * 31 + detail.hashCode()) * 31 + kind.hashCode();
    }

    @Override
    public String toString() {
        return (kind + " " + subject + " " + detail).trim();
    }
}
