/** Values that say what a build, a module and an execution ask for, with their options resolved. */
package dev.rune.spec;
