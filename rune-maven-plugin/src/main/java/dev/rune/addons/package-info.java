/** The interface for features that add something to test JVMs. */
package dev.rune.addons;
