/** What Rune remembers under its home folder, and the quarantine list. */
package dev.rune.history;
