/** Knows what is running, overdue or still to come in a test JVM. */
package dev.rune.progress;
