package dev.rune.extension.mojo;

import dev.rune.option.Option;
import dev.rune.option.Topic;
import java.util.StringJoiner;

/** Writes the help text from the options' declarations. */
final class Help {
    private Help() {}

    static String forConsole(String version) {
        StringJoiner text = new StringJoiner(System.lineSeparator());
        text.add("Rune " + version)
                .add("")
                .add("Goals")
                .add(
                        "  rune:test      Builds the reactor up to its tests and runs them. So do test, verify, install and deploy.")
                .add("  rune:watch     Runs the tests, stays, and after each save runs first those that it can break.")
                .add("  rune:list      Prints the tests that the same options would run, and runs none.")
                .add("  rune:affected  Prints the modules that changes since a git base affect, as -pl takes them.")
                .add("  rune:merge     Joins the shards' rune.json files under rune.from into one summary and reports.")
                .add("  rune:coverage  Runs the tests under JaCoCo, and reports coverage across modules.")
                .add("  rune:bench     Runs JMH benchmarks, one at a time, after the build.")
                .add(
                        "  rune:compare   Builds copies of the project with stock Maven and with Rune, and compares results and times.")
                .add("  rune:init      Adds Rune to .mvn/extensions.xml, keeping what is there.")
                .add("  rune:help      Prints this.")
                .add("")
                .add(
                        "Options: a -D property, an environment variable, or a property in a POM or settings.xml, in that order");
        for (Topic topic : Topic.values()) {
            text.add("").add(topic.title);
            for (Option<?> option : topic.options()) {
                text.add(String.format(
                        "  %s (%s, default: %s)",
                        option.name, option.environmentName, option.defaultText + option.whenUnset));
                text.add("      " + option.meaning);
            }
        }
        return text.toString();
    }
}
