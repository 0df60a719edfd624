/** Runs the modules' goals through Maven, one step at a time, as the scheduler says. */
package dev.rune.reactor;
