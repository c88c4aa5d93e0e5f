package dev.stepnet.io.table.xlsx;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.file.WholeFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Copies the parts of a workbook that hold its cells to a temporary archive, without compression. POI streams only from
 * a file. It checks no checksum, though a flipped bit can be another digit. And it refuses a sheet that packs well,
 * unless that guard is lifted for the whole process. Here the guard is a limit on the unpacked size.
 */
final class WorkbookParts {
    private static final int MAX_MEBIBYTES = 512;
    private static final int MAX_UNPACKED_GIBIBYTES = 2;
    private static final int BUFFER = 1 << 16;

    /** Pictures and the like, and XML that says nothing of a cell's value. A flaw in these is then no obstacle. */
    private static final Pattern NEEDLESS = Pattern.compile("(?is).*(?<!\\.xml|\\.rels)|(docProps|customXml)/.*"
            + "|xl/(theme|drawings|charts|pivotCache|pivotTables|externalLinks|tables|worksheets/_rels)/.*"
            + "|xl/calcChain\\.xml");

    private WorkbookParts() {}

    /** The caller deletes the file. */
    static Path unpack(String name, InputStream stream) {
        try (SeekableByteChannel packed = Files.newByteChannel(temporary(), READ, WRITE, DELETE_ON_CLOSE)) {
            Source source = new Source(name, () -> stream);
            try (InputStream bytes = WholeFile.limited(source, MAX_MEBIBYTES, "a workbook; save the sheet as CSV")) {
                bytes.transferTo(unchecked(Channels.newOutputStream(packed)));
            }
            return repack(name, packed);
        } catch (UncheckedIOException e) {
            throw FileErrors.cannotWrite(
                    "a working copy of " + name + " in " + System.getProperty("java.io.tmpdir"),
                    Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw FileErrors.cannotRead(name, e);
        }
    }

    private static Path repack(String name, SeekableByteChannel packed) throws IOException {
        Path copy = temporary();
        boolean whole = false;
        try (ZipFile zip = ZipFile.builder().setSeekableByteChannel(packed).get();
                ZipOutputStream out =
                        new ZipOutputStream(new BufferedOutputStream(unchecked(Files.newOutputStream(copy)), BUFFER))) {
            for (ZipArchiveEntry part : needed(name, zip)) {
                copy(zip, part, out);
            }
            out.finish();
            out.flush();
            whole = true;
            return copy;
        } catch (BadInputException | UncheckedIOException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Workbook.unreadable(name, e);
        } finally {
            if (!whole) {
                Files.deleteIfExists(copy);
            }
        }
    }

    private static List<ZipArchiveEntry> needed(String name, ZipFile zip) {
        if (zip.getEntry("[Content_Types].xml") == null || zip.getEntry("xl/workbook.bin") != null) {
            throw new BadInputException(
                    name + " is a zip archive but no .xlsx workbook; unpack it, or save it as .xlsx or CSV");
        }
        List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
        double size = parts.stream()
                .mapToDouble(part -> Math.abs((double) part.getSize()))
                .sum();
        if (size > (long) MAX_UNPACKED_GIBIBYTES << 30) {
            throw new BadInputException(name + " unpacks to more than the limit of " + MAX_UNPACKED_GIBIBYTES
                    + " GiB for a workbook; save the sheet as CSV");
        }
        parts.removeIf(part -> NEEDLESS.matcher(part.getName()).matches());
        ReaderSettings.allowParts(parts.size());
        return parts;
    }

    /** An archive refuses a stored entry as soon as it passes its size, and at its end if the checksum differs. */
    private static void copy(ZipFile zip, ZipArchiveEntry part, ZipOutputStream out) throws IOException {
        ZipEntry stored = new ZipEntry(part.getName());
        stored.setMethod(ZipEntry.STORED);
        stored.setSize(part.getSize());
        stored.setCrc(part.getCrc());
        out.putNextEntry(stored);
        try (InputStream content = zip.getInputStream(part)) {
            content.transferTo(out);
        }
        out.closeEntry();
    }

    private static Path temporary() {
        try {
            return Files.createTempFile("stepnet-", ".xlsx");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Keeps a full disk from passing for a damaged workbook. */
    private static OutputStream unchecked(OutputStream out) {
        return new ProxyOutputStream(out) {
            @Override
            protected void handleIOException(IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
