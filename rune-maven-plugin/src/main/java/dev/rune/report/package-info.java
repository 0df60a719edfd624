/** Puts a run's events in one order, and passes them to the reporters. */
package dev.rune.report;
