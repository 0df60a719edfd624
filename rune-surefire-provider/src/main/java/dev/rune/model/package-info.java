/** The model of tests and their results, which Maven's JVM and the test JVMs share. */
package dev.rune.model;
