package dev.stepnet.io;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The database engines, each reached through its own command-line client. Every script starts without tables. */
enum Database {
    SQLITE("CASE typeof(y) WHEN 'real' THEN quote(y) ELSE y END", "hex(y)") {
        @Override
        List<String> run(Path folder, String script) throws Exception {
            return Programs.run(folder, script, "sqlite3", "-batch", "-bail", ":memory:");
        }

        /** SQLite's parser may miss a double's last bit. */
        @Override
        String number(double value) {
            return "ieee754_from_blob(x'" + HexFormat.of().toHexDigits(Double.doubleToLongBits(value)) + "')";
        }
    },
    POSTGRESQL("CAST(y AS TEXT)", "encode(convert_to(y, 'UTF8'), 'hex')") {
        @Override
        List<String> run(Path folder, String script) throws Exception {
            return Programs.run(folder, "BEGIN;\n" + script + "ROLLBACK;\n", DatabaseServers.postgresqlClient());
        }
    },
    DUCKDB("CAST(y AS VARCHAR)", "hex(y)") {
        @Override
        List<String> run(Path folder, String script) throws Exception {
            String offline = "SET autoinstall_known_extensions = false;\n";
            return Programs.run(folder, offline + script, "duckdb", "-batch", "-bail", "-list", "-noheader");
        }
    },
    MARIADB("CONCAT(y)", "hex(y)") {
        @Override
        List<String> run(Path folder, String script) throws Exception {
            String fresh = "DROP DATABASE IF EXISTS d; CREATE DATABASE d CHARACTER SET utf8mb4; USE d;\n";
            return Programs.run(folder, fresh + script, DatabaseServers.mariadbClient());
        }

        @Override
        String name(String name) {
            return "`" + name.replace("`", "``") + "`";
        }

        @Override
        String text(String text) {
            return super.text(text.replace("\\", "\\\\"));
        }

        /** A column cannot hold NaN or infinity. */
        @Override
        String number(double value) {
            return Double.isFinite(value) ? "'" + value + "'" : "NULL";
        }
    };

    private final String printedNumber;
    private final String printedLabel;

    Database(String printedNumber, String printedLabel) {
        this.printedNumber = printedNumber;
        this.printedLabel = printedLabel;
    }

    /** The lines that a script prints. */
    abstract List<String> run(Path folder, String script) throws Exception;

    /** The expression on each row of the table t, which the script makes: a number, a label in hex, or a dash. */
    List<String> select(Path folder, String script, String expression, boolean labels) throws Exception {
        // The limit keeps an engine from copying the expression to each use of y.
        return run(
                folder,
                script + "\nSELECT CASE WHEN y IS NULL THEN '-' ELSE " + (labels ? printedLabel : printedNumber)
                        + " END FROM (SELECT " + expression + " AS y FROM t LIMIT 1000000 OFFSET 0) AS results;\n");
    }

    /** A script that makes the table t of doubles and texts. It has a spare column, since a table needs one. */
    String table(List<String> columns, List<List<Object>> rows) {
        return IntStream.range(0, columns.size())
                        .mapToObj(i -> ", " + name(columns.get(i))
                                + (rows.get(0).get(i) instanceof String ? " VARCHAR(200)" : " DOUBLE PRECISION"))
                        .collect(Collectors.joining("", "CREATE TABLE t (spare INT", ");\n"))
                + rows.stream()
                        .map(row ->
                                row.stream().map(cell -> ", " + cell(cell)).collect(Collectors.joining("", "(0", ")")))
                        .collect(Collectors.joining(",\n", "INSERT INTO t VALUES ", ";\n"));
    }

    private String cell(Object cell) {
        return cell == null ? "NULL" : cell instanceof Double value ? number(value) : text(cell.toString());
    }

    String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    String number(double value) {
        return "CAST('" + value + "' AS DOUBLE PRECISION)";
    }
}
