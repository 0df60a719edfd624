/** Test classes that are programs, and pass by exiting 0. */
package dev.rune.kinds.harness;
