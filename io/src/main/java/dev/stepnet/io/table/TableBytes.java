package dev.stepnet.io.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** The bytes of a table, out of gzip if need be. The first few tell the kind of file, whatever its name. */
record TableBytes(InputStream stream, boolean isWorkbook) implements Closeable {
    private static final int START_LENGTH = 16;
    private static final String UNPACK = "; unpack it, or pipe it in and name - as the file";
    private static final String CONVERT = "; save the table as CSV or .xlsx";

    /** A kind of file that is not read. No line of column names starts as one of these does. */
    private record Foreign(String start, String refusal) {}

    private static final List<Foreign> FOREIGN = List.of(
            new Foreign(
                    "\u00d0\u00cf\u0011\u00e0",
                    "a workbook in the old .xls format, or one with a password;"
                            + " save it as .xlsx without a password, or as CSV"),
            new Foreign("PAR1\u0015", "a Parquet file" + CONVERT),
            new Foreign("PARE\u0015", "a Parquet file" + CONVERT),
            new Foreign("ARROW1\0", "an Arrow or Feather file" + CONVERT),
            new Foreign("\u0089HDF\r\n", "an HDF5 file" + CONVERT),
            new Foreign("SQLite format 3\0", "an SQLite database" + CONVERT),
            new Foreign("X\n\0\0\0", "an RDS file of R" + CONVERT),
            new Foreign("%PDF-", "a PDF document" + CONVERT),
            new Foreign("\u00fd7zXZ\0", "compressed with xz" + UNPACK),
            new Foreign("(\u00b5/\u00fd", "compressed with zstd" + UNPACK),
            new Foreign("7z\u00bc\u00af'\u001c", "a 7z archive" + UNPACK));

    static TableBytes open(Source source) throws IOException {
        InputStream stream = new BufferedInputStream(source.opener().open());
        try {
            if (start(stream).startsWith("\u001f\u008b")) {
                stream = new BufferedInputStream(Gunzipped.of(stream));
            }
            String start = start(stream);
            refuseForeign(source.name(), start);
            return new TableBytes(stream, start.startsWith("PK\3\4"));
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    private static String start(InputStream stream) throws IOException {
        stream.mark(START_LENGTH);
        byte[] start = stream.readNBytes(START_LENGTH);
        stream.reset();
        return new String(start, ISO_8859_1);
    }

    private static void refuseForeign(String name, String start) {
        // A digit for the size of its blocks stands between the two.
        if (start.startsWith("BZh") && start.startsWith("1AY&SY", 4)) {
            throw new BadInputException(name + " is compressed with bzip2 (.bz2)" + UNPACK);
        }
        for (Foreign kind : FOREIGN) {
            if (start.startsWith(kind.start())) {
                throw new BadInputException(name + " is " + kind.refusal());
            }
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    /** Not the JDK's reader, which takes a pause in a pipe for the end of a file of several members. */
    private static final class Gunzipped extends ProxyInputStream {
        private Gunzipped(InputStream unpacked) {
            super(unpacked);
        }

        static InputStream of(InputStream packed) throws IOException {
            try {
                return new Gunzipped(GzipCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .get());
            } catch (IOException e) {
                throw damaged(e);
            }
        }

        @Override
        protected void handleIOException(IOException cause) throws IOException {
            throw damaged(cause);
        }

        private static IOException damaged(IOException cause) {
            return new IOException("its gzip data is damaged or cut short", cause);
        }
    }
}
