/** Finds, stores and restores one piece of work with all that it read and wrote. */
package dev.rune.cache;
