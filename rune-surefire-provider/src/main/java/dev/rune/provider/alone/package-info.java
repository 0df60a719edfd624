/** Retries, deadlines and the cache for a project that has the provider without the extension. */
package dev.rune.provider.alone;
