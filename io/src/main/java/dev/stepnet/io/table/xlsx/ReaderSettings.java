package dev.stepnet.io.table.xlsx;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.poi.openxml4j.util.ZipSecureFile;

/** What the reader's libraries take only from settings of the whole process. They are first loaded through this class. */
final class ReaderSettings {
    /**
     * The two logging facades complain on standard error if a program has no logging. These govern only that case and
     * the facades' reports on themselves, so a program that has logging keeps it.
     */
    private static final Map<String, String> QUIET = Map.of(
            "slf4j.internal.verbosity", "ERROR",
            "log4j2.StatusLogger.level", "OFF",
            "org.apache.logging.log4j.simplelog.level", "OFF");

    /**
     * From Java 24 on, the XML parser refuses a part with over 100,000 escapes, as of ampersands. The limit is meant
     * for entities that a file defines, and POI allows none.
     */
    private static final Map<String, String> UNLIMITED_ESCAPES =
            Map.of("jdk.xml.maxGeneralEntitySizeLimit", "0", "jdk.xml.totalEntitySizeLimit", "0");

    static {
        QUIET.forEach(System.getProperties()::putIfAbsent);
    }

    private ReaderSettings() {}

    /** A thousand sheets are no fault. */
    static synchronized void allowParts(int count) {
        ZipSecureFile.setMaxFileCount(Math.max(count, ZipSecureFile.getMaxFileCount()));
    }

    /** Opens a workbook or a sheet. The limits are lifted only meanwhile, which is when its parser reads them. */
    static synchronized <T> T open(Supplier<T> opening) {
        Properties system = System.getProperties();
        Map<String, String> added = new HashMap<>(UNLIMITED_ESCAPES);
        added.keySet().removeIf(system::containsKey);
        system.putAll(added);
        try {
            return opening.get();
        } finally {
            added.keySet().forEach(system::remove);
        }
    }
}
