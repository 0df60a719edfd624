/** Measures coverage with JaCoCo, writes its reports, and judges its thresholds. */
package dev.rune.addons.coverage;
