/** Decides which goals may run beside earlier tests, and takes them back if their inputs then change. */
package dev.rune.reactor.overlap;
