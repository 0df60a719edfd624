/** The protocol between Maven's JVM and a test JVM. */
package dev.rune.wire;
