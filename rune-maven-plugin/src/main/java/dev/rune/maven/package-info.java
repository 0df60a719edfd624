/** Reads Maven's options, goals and configuration, and hides how its versions differ. */
package dev.rune.maven;
