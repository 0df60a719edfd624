/** Compiles only the sources that an edit can have changed the classes of. The result is a clean compile's. */
package dev.rune.inputs.incremental;
