/** Reads an execution of Surefire or Failsafe, and says when it must run as stock. */
package dev.rune.maven.surefire;
