/** Follows one JVM's tests until each has a result, through retries and lost JVMs. */
package dev.rune.run.workload;
