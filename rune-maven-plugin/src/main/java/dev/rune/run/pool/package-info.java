/** Leases test JVMs. Surefire's own mojo starts them, and nothing else in Rune knows how. */
package dev.rune.run.pool;
