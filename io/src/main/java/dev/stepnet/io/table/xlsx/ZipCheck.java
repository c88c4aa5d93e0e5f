package dev.stepnet.io.table.xlsx;

import dev.stepnet.data.BadInputException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** Checks a workbook's sizes and checksums. Its reader checks neither, and a flipped bit can be another digit. */
final class ZipCheck {
    private static final int MAX_GIBIBYTES = 2;

    private ZipCheck() {}

    static void verify(String name, byte[] bytes) throws IOException {
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .get()) {
            if (zip.getEntry("[Content_Types].xml") == null || zip.getEntry("xl/workbook.bin") != null) {
                throw new BadInputException(
                        name + " is a zip archive but no .xlsx workbook; unpack it, or save it as .xlsx or CSV");
            }
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            if (entries.stream()
                            .mapToDouble(entry -> Math.abs((double) entry.getSize()))
                            .sum()
                    > (long) MAX_GIBIBYTES << 30) {
                throw new BadInputException(name + " unpacks to more than the limit of " + MAX_GIBIBYTES
                        + " GiB for a workbook; save the sheet as CSV");
            }
            for (ZipArchiveEntry entry : entries) {
                verify(zip, entry);
            }
        }
    }

    private static void verify(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            byte[] block = new byte[1 << 16];
            long size = 0;
            for (int read = 0; read >= 0 && size <= entry.getSize(); read = content.read(block)) {
                size += read;
            }
            if (size != entry.getSize() || content.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("a part does not match its checksum");
            }
        }
    }
}
