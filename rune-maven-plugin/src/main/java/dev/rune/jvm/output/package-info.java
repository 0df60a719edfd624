/** Keeps what tests print on disk, so that its size is no limit. */
package dev.rune.jvm.output;
