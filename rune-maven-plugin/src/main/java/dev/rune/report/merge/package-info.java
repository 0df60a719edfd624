/** Checks that shards together ran each test once, and joins their events. */
package dev.rune.report.merge;
