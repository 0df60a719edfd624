/** Rune's way into Maven. It checks a build's options, registers the features, and takes a round from start to end. */
package dev.rune.extension;
