/** What a CI server shows of a run: the summary in Markdown, and annotations on GitHub Actions. */
package dev.rune.report.ci;
