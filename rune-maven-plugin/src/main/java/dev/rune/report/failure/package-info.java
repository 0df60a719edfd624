/** Works out what a failure means: its root cause, its place in the sources, and how its values differ. */
package dev.rune.report.failure;
