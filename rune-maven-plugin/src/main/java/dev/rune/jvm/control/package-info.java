/** Stops a build in good order, after a failure or a signal. */
package dev.rune.jvm.control;
