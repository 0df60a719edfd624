package dev.rune.jvm.control;

/** Ends a module that is not at fault, because the build has been stopped. Maven lists the module as skipped. */
public final class Cancelled extends Exception {
    private static final long serialVersionUID = 1;

    public Cancelled(Stop stop) {
        super(stop.reason);
    }
}
