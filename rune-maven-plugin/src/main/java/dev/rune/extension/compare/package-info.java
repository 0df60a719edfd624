/** The trial of {@code rune:compare}: builds of a copy of the project with and without Rune, and what differs. */
package dev.rune.extension.compare;
