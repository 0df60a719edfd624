/** Moves tests that lie beside main sources into the compilation of tests. */
package dev.rune.kinds.colocated;
