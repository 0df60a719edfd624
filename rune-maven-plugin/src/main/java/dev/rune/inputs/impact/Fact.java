package dev.rune.inputs.impact;

import dev.rune.cache.key.Input;
import dev.rune.model.TestCase;
import dev.rune.trace.Access;
import dev.rune.trace.use.Use;
import org.jspecify.annotations.Nullable;

/** Something that a test class used, with the state that it had then. A file is named as in the cache's keys. */
final class Fact {
    /** No present state is equal to this one, so whoever has such a fact always runs. */
    static final String UNKNOWN = "unknown";

    final Use use;
    final String state;

    Fact(Use use, String state) {
        this.use = use;
        this.state = state;
    }

    boolean isOfClass() {
        return use.kind != Use.Kind.ACCESS;
    }

    /** True if the fact is about the test class itself, or about a class that the test class is named after. */
    boolean isNear(String testClass) {
        String topLevel = TestCase.topLevel(use.subject.substring(use.subject.lastIndexOf('/') + 1));
        return isOfClass()
                && testClass.substring(testClass.lastIndexOf('.') + 1).contains(topLevel);
    }

    /** Says what has become of it, as in {@code shop.Cart#add has changed}. */
    String describeChange(String stateNow) {
        if (!isOfClass()) {
            Access.Kind kind = Access.Kind.valueOf(use.detail);
            return kind == Access.Kind.OUTSIDE
                    ? "Rune can't follow its use of " + use.subject
                    : new Input(kind, use.subject, state, "it").describeChange(stateNow);
        }
        String what = use.subject.replace('/', '.');
        boolean isNew = state.equals(ProjectClasses.ABSENT);
        boolean isGone = stateNow.equals(ProjectClasses.ABSENT);
        if (use.kind == Use.Kind.METHOD) {
            String method = use.detail.substring(0, use.detail.indexOf('('));
            what = method.equals("<clinit>")
                    ? "the initialiser of " + what
                    : method.equals("<init>") ? "a constructor of " + what : what + "#" + method;
        } else if (use.kind != Use.Kind.BYTES && !isNew && !isGone) {
            what = "a declaration in " + what;
        }
        return Input.describeChange(what, isNew, isGone);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fact && use.equals(((Fact) other).use) && state.equals(((Fact) other).state);
    }

    @Override
    public int hashCode() {
        return 31 * use.hashCode() + state.hashCode();
    }
}
