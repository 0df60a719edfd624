package dev.rune.cache.key;

import static java.util.stream.Collectors.joining;

import dev.rune.trace.Access;
import java.util.List;

/** Something that tests read, with a hash of what they found. */
public final class Input {
    public static final int MAX_NAMED_CHANGES = 3;

    public final Access.Kind kind;

    /** The subject is a setting's name, a time zone, or a path with a token in place of its root. */
    public final String subject;

    public final String state;

    /** For a folder's listing, the names that don't count, between slashes. Otherwise the code that asked, if known. */
    public final String detail;

    public Input(Access.Kind kind, String subject, String state, String detail) {
        this.kind = kind;
        this.subject = subject;
        this.state = state;
        this.detail = detail;
    }

    /** Describes the change for the user, as in {@code a/data.txt has changed}. */
    public String describeChange(String stateNow) {
        String what;
        switch (kind) {
            case VARIABLE:
                what = "the environment variable " + subject;
                break;
            case PROPERTY:
                what = "the property " + subject;
                break;
            case VARIABLES:
            case PROPERTIES:
                return String.format(
                        "one of the %s%s that %s lists has changed",
                        kind == Access.Kind.VARIABLES ? "environment variables" : "properties",
                        subject.isEmpty() ? "" : " like " + (subject.startsWith("*") ? subject : subject + "*"),
                        detail);
            case DATE:
                return "the date, which " + detail + " asks for, has changed";
            case PROCESSORS:
                return "the number of CPUs, which " + detail + " uses, has changed";
            case PLACE:
                return "its files hold the path of another " + subject.replaceAll("[<>]", "") + " folder";
            case ATTRIBUTE:
                int slash = subject.lastIndexOf('/');
                what = "the " + subject.substring(slash + 1) + " of " + Roots.label(subject.substring(0, slash));
                break;
            case LINK:
                return Roots.label(subject) + " leads elsewhere";
            default:
                what = Roots.label(subject);
        }
        return describeChange(what, state.equals(Contents.ABSENT), stateNow.equals(Contents.ABSENT));
    }

    public static String describeChange(String what, boolean isNew, boolean isGone) {
        return what + (isNew ? " is new" : isGone ? " is gone" : " has changed");
    }

    /** Joins the first few descriptions of changes, and counts the rest. */
    public static String firstChanges(List<String> changes) {
        int more = changes.size() - MAX_NAMED_CHANGES;
        return changes.stream().limit(MAX_NAMED_CHANGES).collect(joining(", "))
                + (more > 0 ? ", and " + more + " more" : "");
    }
}
