package dev.rune.cache.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rune.cache.store.Hashes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Finds the build time in the files that build tools stamp, since it would otherwise prevent every hit. A value counts
 * as a build time only in a file that a build has made, and only if it names the day on which that file was written.
 */
final class BuildStamps {
    private static final Pattern STAMPED_FILE =
            Pattern.compile("(.*/)?(META-INF/MANIFEST\\.MF|(pom|git|build-info)\\.properties)");

    /** Matches a line with a build time. The first alternative is the date comment that Properties.store writes. */
    private static final Pattern STAMP =
            Pattern.compile("(?m)^(#(?=\\w{3} \\w{3} \\d\\d \\d\\d:\\d\\d:\\d\\d \\S+ \\d{4}$)"
                    + "|Bnd-LastModified:|Build-(?:Time|Timestamp|Date):|(?:git\\.)?build\\.time=)(.*)");

    private static final long DAY = TimeUnit.DAYS.toMillis(1);

    private BuildStamps() {}

    /** Hashes a file or an archive's entry, without the time of the build. */
    static String hash(Path file, String name, InputStream in) throws IOException {
        if (name.endsWith(".class") || !STAMPED_FILE.matcher(name).matches() || isAmongSources(file)) {
            return Hashes.of(in);
        }
        long written = Files.getLastModifiedTime(file).toMillis();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            bytes.write(next);
        }
        StringBuffer unstamped = new StringBuffer();
        Matcher stamps = STAMP.matcher(new String(bytes.toByteArray(), ISO_8859_1));
        while (stamps.find()) {
            stamps.appendReplacement(unstamped, namesDayOf(stamps.group(2).trim(), written) ? "$1" : "$0");
        }
        return Hashes.of(stamps.appendTail(unstamped).toString());
    }

    private static boolean isAmongSources(Path file) {
        Path folder = file.getParent();
        while (folder != null && !folder.endsWith("src") && !folder.endsWith("target")) {
            folder = folder.getParent();
        }
        return folder != null && folder.endsWith("src");
    }

    /** Looks only for the year and the day of the month, because the user chooses the format and the time zone. */
    private static boolean namesDayOf(String value, long written) {
        if (value.matches("\\d{13}")) {
            return Math.abs(Long.parseLong(value) - written) < DAY;
        }
        return LongStream.of(written - DAY, written, written + DAY).anyMatch(millis -> {
            LocalDate day = Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC).toLocalDate();
            String year = Integer.toString(day.getYear());
            return value.contains(year)
                    && value.replaceFirst(year, "").contains(String.format(Locale.ROOT, "%02d", day.getDayOfMonth()));
        });
    }
}
