/** Notices changes to a project's files, and tells a save from what the build writes itself. */
package dev.rune.extension.watch.files;
