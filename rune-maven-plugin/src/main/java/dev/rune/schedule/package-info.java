/** Decides what runs next within the job budget. It is plain state, with no thread or clock of its own. */
package dev.rune.schedule;
