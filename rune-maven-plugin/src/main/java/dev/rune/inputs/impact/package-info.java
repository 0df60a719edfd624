/** Remembers what each test class used when it last passed, and finds what of that has changed. */
package dev.rune.inputs.impact;
