package dev.rune.jvm.process;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How much memory there is for test JVMs, and how much one may take. All in bytes. */
public final class Memory {
    private static final long MB = 1 << 20;
    /** A JVM without a heap option is taken to need this. It may take a quarter of the machine, but few tests do. */
    private static final long USUAL_JVM = 512 * MB;

    private static final long OUTSIDE_HEAP = 128 * MB;
    private static final long MOST_FOR_MAVEN = 1024 * MB;
    private static final Pattern HEAP = Pattern.compile(
            "-(?:Xmx|XX:MaxHeapSize=)(\\d{1,15})([kmgt]?)|-XX:MaxRAMPercentage=(\\d{1,3})", Pattern.CASE_INSENSITIVE);

    private Memory() {}

    public static long forTestJvms() {
        long maven = Math.min(Runtime.getRuntime().maxMemory(), MOST_FOR_MAVEN) + OUTSIDE_HEAP;
        return Math.min(total() - maven, Proc.availableMemory());
    }

    /** Returns the memory that a JVM with these options may take. Of several heap options, the last one counts. */
    public static long ofJvm(String options) {
        return HEAP.matcher(options)
                .results()
                .reduce((earlier, later) -> later)
                .map(heap -> OUTSIDE_HEAP + bytes(heap))
                .orElse(USUAL_JVM);
    }

    private static long bytes(MatchResult heap) {
        if (heap.group(3) != null) {
            return total() / 100 * Integer.parseInt(heap.group(3));
        }
        int power =
                heap.group(2).isEmpty() ? 0 : 1 + "kmgt".indexOf(heap.group(2).toLowerCase(Locale.ROOT));
        return (long) Math.min(Long.parseLong(heap.group(1)) * Math.pow(1024, power), MB * MB * 1024);
    }

    /** Returns the machine's memory or, in a container, the container's limit. */
    @SuppressWarnings("deprecation") // Its successor came with Java 14.
    private static long total() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalPhysicalMemorySize();
    }
}
