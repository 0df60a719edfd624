/** Decides whether an execution's tests run, are reused or are skipped. It starts nothing and knows no Maven. */
package dev.rune.plan;
