package dev.rune.report;

import java.nio.file.Path;
import java.util.Optional;

/** What reports other than coverage's own show of it. */
public final class CoverageSummary {
    public final LineCoverage all;

    /** The lines that have changed since {@link #base}, if they are known. */
    public final Optional<LineCoverage> changed;

    public final String base;

    /** The first of JaCoCo's pages, if they were written. */
    public final Optional<Path> pages;

    /** True if only one shard's tests are counted. */
    public final boolean isPartial;

    public CoverageSummary(
            LineCoverage all, Optional<LineCoverage> changed, String base, Optional<Path> pages, boolean isPartial) {
        this.all = all;
        this.changed = changed;
        this.base = base;
        this.pages = pages;
        this.isPartial = isPartial;
    }

    public String headline() {
        return (isPartial ? "Lines run in this shard: " : "Lines run: ") + all.share();
    }
}
