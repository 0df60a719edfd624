/** The lines and live bars that a person sees. */
package dev.rune.report.console;
