/** The expected and actual values of a failed comparison, and the ways to find them. */
package dev.rune.model.values;
