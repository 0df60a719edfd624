/** Rune's goals. Those that run tests only stand for a phase, to which the extension rewrites them. */
package dev.rune.extension.mojo;
