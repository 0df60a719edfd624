/** The rules for retries, repeats and the search for a polluter, as plain state. */
package dev.rune.retry;
