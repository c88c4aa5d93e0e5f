package dev.stepnet.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** What the operating system tells about the hardware and about processes. Some of it is known only on Linux. */
public final class Machine {
    private Machine() {}

    public static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%s, %d cores, %.0f GiB, %s %s; load average %.2f at the start",
                field(Path.of("/proc/cpuinfo"), "model name").orElse("unknown processor"),
                system.getAvailableProcessors(),
                (double) system.getTotalMemorySize() / (1 << 30),
                system.getName(),
                system.getArch(),
                system.getSystemLoadAverage());
    }

    /** The most memory that a living process has had resident, or NaN. */
    public static double peakMb(long pid) {
        return field(Path.of("/proc/" + pid + "/status"), "VmHWM")
                .map(size -> Double.parseDouble(size.replace("kB", "")) / 1024)
                .orElse(Double.NaN);
    }

    private static Optional<String> field(Path file, String name) {
        try {
            return Files.readAllLines(file).stream()
                    .filter(line -> line.startsWith(name))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
