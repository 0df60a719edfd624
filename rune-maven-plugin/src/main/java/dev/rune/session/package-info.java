/** A round, which owns all that one build shares: its spec, history, reporters and temporary files. */
package dev.rune.session;
