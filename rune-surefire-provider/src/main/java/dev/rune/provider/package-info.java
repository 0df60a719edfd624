/** The entry points that Surefire calls in a test JVM. */
package dev.rune.provider;
