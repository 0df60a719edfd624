/** Compiles and runs the examples of doc comments. */
package dev.rune.provider.doctest;
