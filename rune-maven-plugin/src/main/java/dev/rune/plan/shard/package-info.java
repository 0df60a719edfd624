/** Maps each class to a shard, in the same way on every agent. */
package dev.rune.plan.shard;
