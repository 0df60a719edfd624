/** The Java agent, which installs the provider, the tracer and coverage. */
package dev.rune.agent;
