package dev.rune.run.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.junit.jupiter.api.Test;

class MavensPropertiesTest {
    @Test
    void whatAGoalSetsOutlivesTheCopiesThatSurefirePutsBack() {
        Properties before = System.getProperties();
        MavensProperties properties = new MavensProperties();
        try {
            properties.callBegins();
            Properties surefiresCopy = (Properties) before.clone();
            System.setProperty("set.by.a.goal", "yes");
            System.setProperties(surefiresCopy);
            properties.callBegins();
            properties.callEnded();
            System.setProperties(surefiresCopy);
            properties.callEnded();

            assertThat(System.getProperty("set.by.a.goal")).isEqualTo("yes");
        } finally {
            before.remove("set.by.a.goal");
            System.setProperties(before);
        }
    }
}
