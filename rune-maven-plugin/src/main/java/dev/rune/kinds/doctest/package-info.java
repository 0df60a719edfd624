/** Finds the marked examples in doc comments, and runs them as tests. */
package dev.rune.kinds.doctest;
