/** The cache's files on this machine, and the interface to a shared server. */
package dev.rune.cache.store;
