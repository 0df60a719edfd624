package dev.rune.trace;

import java.time.Clock;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Notes whether code other than runners and loggers asks for the date, and in which time zones. */
final class ClockTracer {
    private final Journal journal;
    private volatile @Nullable String asker;

    ClockTracer(Journal journal) {
        this.journal = journal;
    }

    /** Returns false if the hook is not about the clock. */
    boolean on(Hook hook, Object[] call) {
        switch (hook) {
            case ZONED_CLOCK:
                String zone = ((Clock) call[0]).getZone().getId();
                String caller = journal.has(Access.Kind.DATE, zone) ? null : caller();
                if (caller != null) {
                    journal.add(Access.Kind.DATE, zone, caller);
                    askedBy(caller);
                }
                return true;
            case CLOCK:
            case INSTANT_SOURCE:
            case NEW_DATE:
            case CALENDAR:
            case NEW_CALENDAR:
            case COOKIE:
                if (asker == null) {
                    askedBy(caller());
                }
                return true;
            default:
                return false;
        }
    }

    void askedBy(@Nullable String caller) {
        if (caller != null) {
            asker = caller;
        }
    }

    /** Records the date's use as the JVM ends. Reading the default zone earlier would fix it before Surefire sets it. */
    void finish() {
        String caller = asker;
        if (caller != null) {
            journal.add(Access.Kind.DATE, "UTC", caller);
            journal.add(Access.Kind.DATE, TimeZone.getDefault().getID(), caller);
        }
    }

    private static @Nullable String caller() {
        Callers callers = new Callers();
        return callers.isForBystander() ? null : callers.firstOutsideJdk().getClassName();
    }
}
