/** Decides which JVMs optimise only the code that proves hot. */
package dev.rune.addons.tuning;
