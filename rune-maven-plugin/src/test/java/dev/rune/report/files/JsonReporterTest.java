package dev.rune.report.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rune.Results;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.report.Dispatcher;
import dev.rune.report.Reporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonReporterTest {
    @Test
    void aFailureIsOneLineWithEveryField() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        new JsonReporter(out::write, "1")
                .testFinished(
                        Results.CORE,
                        Results.result(Results.attempt("adds[1]", Outcome.FAILURE, Problem.of("two\nlines\0"))));

        assertThat(out.toString(UTF_8).replaceFirst("\"time\":\"[\\d:.TZ-]+\",", ""))
                .isEqualTo("""
                {"type":"test-finished","group":"shop","module":"core","execution":"default-test","id":"adds[1]",\
                "class":"shop.CartTest","name":"adds[1]","displayName":"adds[1]","status":"failed","millis":20,"attempts":1,"cached":false,\
                "message":"two\\nlines\\u0000","failure":{"type":"","message":"two\\nlines\\u0000","trace":"","output":"",\
                "rerun":"mvn test -Drune.exact '-Drune.filter=shop.CartTest#adds[1]'"}}
                """);
    }

    @Test
    void aReporterThatFailsMakesTheRunFailForTheOthers() {
        List<String> lines = new ArrayList<>();
        Reporter broken = new JsonReporter(
                line -> {
                    throw new IOException("disk full");
                },
                "1");
        Dispatcher dispatcher =
                new Dispatcher(List.of(broken, new JsonReporter(line -> lines.add(new String(line, UTF_8)), "1")));

        dispatcher.runFinished(false, false);

        assertThat(lines).singleElement().asString().contains("\"success\":false");
        assertThatThrownBy(dispatcher::checkReporters).hasMessage("disk full");
    }
}
