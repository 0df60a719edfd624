package dev.rune.reactor;

/** One module's place among the others. */
final class ModulePlace {
    final ModulePaths paths;
    final Upstream upstream;
    final Handover handover;
    final Overlap overlap;

    ModulePlace(ModulePaths paths, Upstream upstream, Handover handover, Overlap overlap) {
        this.paths = paths;
        this.upstream = upstream;
        this.handover = handover;
        this.overlap = overlap;
    }
}
