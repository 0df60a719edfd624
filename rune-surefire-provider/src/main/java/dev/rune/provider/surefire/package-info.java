/** Calls Surefire's API by reflection, since one jar serves all its versions. */
package dev.rune.provider.surefire;
