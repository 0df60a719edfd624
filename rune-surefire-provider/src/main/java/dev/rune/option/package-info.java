/** Declares every option, and parses its values. */
package dev.rune.option;
