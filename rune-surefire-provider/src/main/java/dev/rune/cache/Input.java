package dev.rune.cache;

import dev.rune.trace.Access;

/** Something that tests read, with a hash of what they found. */
public final class Input {
    final Access.Kind kind;

    /** A path is given by its portable name. */
    final String subject;

    final String state;

    /** Who listed the settings or asked for the date or the CPUs. Of a listing, the names that don't count, between slashes. */
    final String detail;

    Input(Access.Kind kind, String subject, String state, String detail) {
        this.kind = kind;
        this.subject = subject;
        this.state = state;
        this.detail = detail;
    }

    /** As in {@code a/data.txt has changed}. */
    String describeChange(String stateNow) {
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

    static String describeChange(String what, boolean isNew, boolean isGone) {
        return what + (isNew ? " is new" : isGone ? " is gone" : " has changed");
    }
}
