package dev.rune.inputs.incremental;

/** Says why all sources must be compiled. The message completes "compiles whole: ". */
public final class NeedsWhole extends Exception {
    private static final long serialVersionUID = 1;

    public NeedsWhole(String why) {
        super(why, null, false, false);
    }
}
