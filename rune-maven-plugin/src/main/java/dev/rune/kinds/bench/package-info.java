/** Runs JMH's benchmarks after the build, and joins their results. */
package dev.rune.kinds.bench;
