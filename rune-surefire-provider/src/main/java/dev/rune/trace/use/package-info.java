/** What a JVM's test classes have used, as the tracer writes it and Maven's JVM reads it. */
package dev.rune.trace.use;
