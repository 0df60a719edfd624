/** Shows the rounds of a watch: as one screen in a terminal, or as plain lines and events. */
package dev.rune.report.watch;
