/** Runs tests on the JUnit Platform, and gives each one identity. */
package dev.rune.provider.platform;
