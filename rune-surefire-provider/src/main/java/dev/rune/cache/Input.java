package dev.rune.cache;

import dev.rune.trace.Access;

/** Something that tests read, with a hash of what they found. */
public final class Input {
    final Access.Kind kind;

    /** A path is given by its portable name. */
    final String subject;

    final String state;

    /** Who listed the settings, and otherwise empty. */
    final String reader;

    Input(Access.Kind kind, String subject, String state, String reader) {
        this.kind = kind;
        this.subject = subject;
        this.state = state;
        this.reader = reader;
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
                        reader);
            default:
                what = Roots.label(subject);
        }
        return describeChange(what, state.equals(Contents.ABSENT), stateNow.equals(Contents.ABSENT));
    }

    static String describeChange(String what, boolean isNew, boolean isGone) {
        return what + (isNew ? " is new" : isGone ? " is gone" : " has changed");
    }
}
