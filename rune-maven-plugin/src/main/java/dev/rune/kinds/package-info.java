/** The interface for tests that Surefire can't run, and what such kinds share. */
package dev.rune.kinds;
