/** Surefire's XML and text reports, the merged XML report, and the event stream. */
package dev.rune.report.files;
