/** Keeps the deadlines of test JVMs, and works out how each has ended. */
package dev.rune.jvm;
