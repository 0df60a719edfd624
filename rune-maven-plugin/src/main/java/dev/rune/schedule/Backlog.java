package dev.rune.schedule;

/** Classes that have not started, and that would repay another JVM. Times are in milliseconds. */
public final class Backlog {
    final long total;
    final long longest;

    Backlog(long total, long longest) {
        this.total = total;
        this.longest = longest;
    }
}
