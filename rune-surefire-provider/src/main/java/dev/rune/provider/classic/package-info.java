/** Runs JUnit 4 and TestNG through Surefire's own providers. */
package dev.rune.provider.classic;
