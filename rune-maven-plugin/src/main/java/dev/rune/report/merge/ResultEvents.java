package dev.rune.report.merge;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.gson.JsonObject;
import dev.rune.model.Address;
import dev.rune.model.Attempt;
import dev.rune.model.Flake;
import dev.rune.model.Outcome;
import dev.rune.model.Problem;
import dev.rune.model.ReportName;
import dev.rune.model.Status;
import dev.rune.model.TestCase;
import dev.rune.model.TestResult;
import dev.rune.model.output.HeldOutput;
import dev.rune.model.output.StandardStream;
import dev.rune.report.files.Events;
import dev.rune.report.files.FailureJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Turns a shard's event {@code test-finished} back into the result. */
final class ResultEvents {
    private static final int MAX_OUTPUT_CHARS = 1 << 17;

    private ResultEvents() {}

    static TestResult of(JsonObject event) {
        TestCase test = test(
                Events.text(event, "id"),
                Events.text(event, "class"),
                Events.text(event, "name"),
                new Address(Events.text(event, "owner"), Events.text(event, "selector"), 0, Address.Kind.TEST));
        if (event.has("method")) {
            test = new TestCase(
                    test.id,
                    "",
                    test.className,
                    Events.text(event, "codeClass"),
                    test.name,
                    Events.text(event, "method"),
                    test.address);
        }
        List<Attempt> attempts = Events.objects(event, "details").stream()
                .map(ResultEvents::attempt)
                .collect(toCollection(ArrayList::new));
        if (event.has("failure")) {
            int decisive = attempts.indexOf(new TestResult(test, attempts, 0).decisive());
            attempts.set(decisive, explained(attempts.get(decisive), event.getAsJsonObject("failure")));
        }
        TestResult result = new TestResult(
                test.shownAs(Events.text(event, "displayName")),
                attempts,
                Instant.parse(Events.text(event, "time")).toEpochMilli());
        if (!result.status().word().equals(Events.text(event, "status"))) {
            throw new IllegalArgumentException("The status is not that of the attempts");
        }
        if (result.status() == Status.FLAKY) {
            result = result.withFlake(new Flake(
                    polluters(Events.text(event, "polluter")),
                    Events.number(event, "flakyRuns"),
                    Events.number(event, "recentRuns")));
        } else if (event.has("polluter")) {
            result = result.withFlake(new Flake(polluters(Events.text(event, "polluter")), 0, 0));
        }
        result = event.has("failures")
                ? result.withRuns(Events.number(event, "attempts"), Events.number(event, "failures"))
                : result;
        result = Events.flag(event, "quarantined") ? result.inQuarantine() : result;
        return Events.flag(event, "cached") ? result.fromCache() : result;
    }

    /** The attempt has the trace of Surefire's files, and the failure has the whole one. */
    private static Attempt explained(Attempt attempt, JsonObject failure) {
        Problem reported = attempt.problem;
        Problem whole =
                new Problem(reported.type, reported.message(), Events.text(failure, "trace"), reported.location);
        return attempt.with(
                attempt.outcome, whole.withTrimmedTrace(reported.trace()).withValues(FailureJson.values(failure)));
    }

    private static Attempt attempt(JsonObject json) {
        Attempt attempt = new Attempt(
                Outcome.valueOf(Events.text(json, "outcome")),
                Events.number(json, "millis"),
                ReportName.of(Events.text(json, "classname"), Events.text(json, "name")),
                json.has("trace")
                        ? new Problem(
                                Events.text(json, "type"),
                                Events.text(json, "message"),
                                Events.text(json, "trace"),
                                Events.text(json, "location"))
                        : Problem.NONE);
        HeldOutput output = new HeldOutput(MAX_OUTPUT_CHARS);
        for (StandardStream stream : StandardStream.values()) {
            String text = Events.text(json, stream.name().toLowerCase(Locale.ROOT));
            if (!text.isEmpty()) {
                output.append(stream, text);
                attempt = attempt.withOutput(output);
            }
        }
        return attempt;
    }

    private static List<TestCase> polluters(String names) {
        return Stream.of(names.split(", ", -1))
                .filter(name -> !name.isEmpty())
                .map(name -> name.split("#", 2))
                .map(parts -> parts.length == 1
                        ? TestCase.wholeClass(parts[0])
                        : test("", parts[0], parts[1], Address.ofClass(TestCase.topLevel(parts[0]))))
                .collect(toList());
    }

    private static TestCase test(String id, String className, String name, Address address) {
        return new TestCase(id, "", className, name, address);
    }
}
