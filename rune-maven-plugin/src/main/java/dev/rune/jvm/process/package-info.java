/** Finds the processes that tests leave, and the memory that is free. */
package dev.rune.jvm.process;
