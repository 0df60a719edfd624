/** Finds the modules that the changes in a git checkout affect. */
package dev.rune.maven.affected;
