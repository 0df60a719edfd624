/** Tells the cache what tests, compilers and linters read and write, and lets it stand in for them. */
package dev.rune.inputs;
