/** Reads an execution's configuration and class files into what the planner needs. */
package dev.rune.run.read;
