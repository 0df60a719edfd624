/** Keeps Maven running, and makes a round of each save: a quick pass of the impacted tests, and then a whole build. */
package dev.rune.extension.watch;
