/** Serves the batches that Maven's side asks for, and finds the classes that must stay together. */
package dev.rune.provider.batch;
