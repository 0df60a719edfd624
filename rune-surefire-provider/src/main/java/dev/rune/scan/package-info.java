/** Reads class files without loading them. */
package dev.rune.scan;
