/** Hooks the JDK and the project's classes to record what tests use. It has a class loader of its own, and uses no other package. */
package dev.rune.trace;
