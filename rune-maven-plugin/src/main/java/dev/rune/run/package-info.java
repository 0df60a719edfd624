/** Carries out the plan for one execution of tests, and gives Maven its verdict. */
package dev.rune.run;
