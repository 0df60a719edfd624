/** Sets up the JIT compiler of a running JVM, and finds the tests that measure speed. */
package dev.rune.tuning;
