package dev.rune.reactor.overlap;

/** One module's place among the others. */
public final class ModulePlace {
    final ModulePaths paths;
    public final Upstream upstream;
    public final Handover handover;
    final Overlap overlap;

    ModulePlace(ModulePaths paths, Upstream upstream, Handover handover, Overlap overlap) {
        this.paths = paths;
        this.upstream = upstream;
        this.handover = handover;
        this.overlap = overlap;
    }
}
