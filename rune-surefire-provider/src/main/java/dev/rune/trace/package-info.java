/** Hooks the JDK to record what tests read. It runs in a class loader of its own, so it uses no other package. */
package dev.rune.trace;
