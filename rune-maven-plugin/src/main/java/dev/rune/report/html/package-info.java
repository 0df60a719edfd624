/** One self-contained page with the results and a timeline. */
package dev.rune.report.html;
