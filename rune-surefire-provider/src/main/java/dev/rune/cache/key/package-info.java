/** Hashes what work depends on, without the paths and secrets of one machine. */
package dev.rune.cache.key;
