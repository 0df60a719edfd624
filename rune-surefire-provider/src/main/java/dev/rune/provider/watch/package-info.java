/** Notices a test that exits its JVM, or that leaves a thread or a process running. */
package dev.rune.provider.watch;
