/** What a test has printed. */
package dev.rune.model.output;
