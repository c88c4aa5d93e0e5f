package dev.stepnet.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The real runtimes of the exports. A row holds doubles, texts and nulls; a result is a double, a label or null. */
enum Engine {
    PYTHON {
        @Override
        List<Object> run(Job job) throws Exception {
            job.exporter().savePython(job.folder().resolve("model.py"));
            String driver = """
                    import json, sys, model
                    columns, rows = json.load(sys.stdin.buffer)
                    for row in rows:
                        values = [float(value[0]) if isinstance(value, list) else value for value in row]
                        result = model.RESULT(dict(zip(columns, values)))
                        print(result.encode().hex() if isinstance(result, str) else "-" if result is None else result)
                    """.replace("RESULT", job.function());
            List<List<Object>> rows = job.rows().stream()
                    .map(row -> row.stream()
                            .map(cell ->
                                    cell instanceof Double ? List.of(cell.toString()) : cell == null ? Json.NULL : cell)
                            .toList())
                    .toList();
            return job.results(Programs.run(
                    job.folder(), Json.line(List.of(job.columns(), rows)), "python3", "-BS", "-Werror", "-c", driver));
        }
    },
    C {
        @Override
        List<Object> run(Job job) throws Exception {
            job.exporter().saveC(job.folder().resolve("model.c"));
            String driver = """
                    #include "model.c"
                    #include <stdio.h>
                    static void hex(const char *text) { while (*text) printf("%02x", *text++ & 255); }
                    int main(void) {
                        double x[INPUTS + 1] = {0}, y;
                        char mark;
                        int count = 0;
                        for (; stepnet_inputs[count]; count++) { hex(stepnet_inputs[count]); puts(""); }
                        while (scanf(" %c", &mark) == 1) {
                            for (int i = 0; i < count; i++) if (scanf("%lf", &x[i]) != 1) return 1;
                            y = stepnet_RESULT(x);
                            if (isnan(y)) printf("-"); else PRINT;
                            puts("");
                        }
                        return 0;
                    }
                    """.replace("RESULT", job.function())
                    .replace("PRINT", job.labels().isEmpty() ? "printf(\"%.17g\", y)" : "hex(stepnet_labels[(int) y])");
            String compile = "cc -std=c99 -O2 -march=native -ffp-contract=fast -pedantic -Wall -Wextra -Wconversion"
                    + " -Wshadow -Wmissing-prototypes -Werror -I. -o model -x c -";
            Programs.run(job.folder(), driver, compile.split(" "));
            String input = job.rows().stream()
                    .map(row -> row.stream()
                            .map(cell -> cell == null ? "nan" : cell.toString())
                            .collect(Collectors.joining(" ", "> ", "\n")))
                    .collect(Collectors.joining());
            List<String> lines = Programs.run(
                    job.folder(), input, job.folder().resolve("model").toString());
            int inputs = job.arguments().size();
            assertEquals(
                    job.arguments(),
                    lines.stream().limit(inputs).map(Engine::unhex).toList());
            return job.results(lines.subList(inputs, lines.size()));
        }
    },
    STANDARD_IN_SQLITE(Database.SQLITE, SqlDialect.STANDARD),
    SQLITE(Database.SQLITE, SqlDialect.SQLITE),
    POSTGRESQL(Database.POSTGRESQL, SqlDialect.POSTGRESQL),
    DUCKDB(Database.DUCKDB, SqlDialect.DUCKDB),
    MARIADB(Database.MARIADB, SqlDialect.MYSQL),
    H2 {
        @Override
        List<Object> run(Job job) throws Exception {
            return inH2(
                    Database.POSTGRESQL.table(job.columns(), job.rows()) + job.script(SqlDialect.STANDARD),
                    job.expression(SqlDialect.STANDARD));
        }
    },
    ONNX {
        @Override
        List<Object> run(Job job) throws Exception {
            Programs.require(
                    "1".equals(System.getenv("ORT_DISABLE_TELEMETRY")),
                    "onnxruntime is not started without ORT_DISABLE_TELEMETRY=1");
            Path file = job.folder().resolve("model.onnx");
            job.exporter().saveOnnx(file);
            DoubleBuffer cells = DoubleBuffer.wrap(job.rows().stream()
                    .flatMap(List::stream)
                    .mapToDouble(cell -> cell == null ? Double.NaN : (Double) cell)
                    .toArray());
            long[] shape = {job.rows().size(), job.arguments().size()};
            OrtEnvironment runtime = OrtEnvironment.getEnvironment();
            try (OrtSession session = runtime.createSession(file.toString());
                    OnnxTensor x = OnnxTensor.createTensor(runtime, cells, shape);
                    OrtSession.Result result = session.run(Map.of("x", x))) {
                Map<String, String> metadata = session.getMetadata().getCustomMetadata();
                assertEquals(job.arguments(), Json.parse(metadata.get("inputs").getBytes(UTF_8)));
                List<?> labels = (List<?>)
                        Json.parse(metadata.getOrDefault("labels", "[]").getBytes(UTF_8));
                return Arrays.stream((double[])
                                result.get(job.result()).orElseThrow().getValue())
                        .<Object>mapToObj(
                                y -> Double.isNaN(y) ? null : job.labels().isEmpty() ? (Object) y : labels.get((int) y))
                        .toList();
            }
        }
    };

    /** A model, its rows, a folder to work in, and which result to ask for. */
    record Job(SavedModel model, List<List<Object>> rows, Path folder, String result, boolean scores) {
        Job(SavedModel model, List<List<Object>> rows, Path folder) {
            this(model, rows, folder, "prediction", false);
        }

        String function() {
            return result.equals("prediction") ? "predict" : result;
        }

        /** What C and ONNX take. */
        List<String> arguments() {
            return model.network().inputs().stream()
                    .map(input -> model.codings().missingIndicator(input).orElse(input))
                    .distinct()
                    .toList();
        }

        Exporter exporter() throws Exception {
            Exporter exporter = Exporter.load(Files.write(folder.resolve("model.json"), model.toJson()));
            return scores ? exporter.withScores() : exporter;
        }

        String sql(SqlDialect dialect) throws Exception {
            exporter().saveSql(folder.resolve("model.sql"), dialect);
            return Files.readString(folder.resolve("model.sql"));
        }

        /** SQL with scores is a list of columns. This makes them the table t. */
        String script(SqlDialect dialect) throws Exception {
            return scores
                    ? "ALTER TABLE t RENAME TO given;\nCREATE TABLE t AS SELECT " + sql(dialect) + " FROM given;\n"
                    : "";
        }

        String expression(SqlDialect dialect) throws Exception {
            return scores ? result : sql(dialect);
        }

        List<String> columns() {
            return model.codings().columns(model.network().inputs());
        }

        List<String> labels() {
            return result.equals("prediction") ? model.network().labels() : List.of();
        }

        List<Object> results(List<String> lines) {
            return lines.stream()
                    .<Object>map(line ->
                            line.equals("-") ? null : labels().isEmpty() ? (Object) Double.valueOf(line) : unhex(line))
                    .toList();
        }
    }

    final Database database;
    final SqlDialect dialect;

    Engine() {
        this(null, null);
    }

    Engine(Database database, SqlDialect dialect) {
        this.database = database;
        this.dialect = dialect;
    }

    List<Object> run(Job job) throws Exception {
        return run(job, database.table(job.columns(), job.rows()));
    }

    /** For a database: the job's model on the table t, which the script makes. */
    List<Object> run(Job job, String script) throws Exception {
        return job.results(database.select(
                job.folder(),
                script + job.script(dialect),
                job.expression(dialect),
                !job.labels().isEmpty()));
    }

    /** The expression on each row of the table t, which the script makes. */
    static List<Object> inH2(String script, String expression) throws Exception {
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
                Statement statement = database.createStatement()) {
            statement.execute(script);
            List<Object> results = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery("SELECT " + expression + " FROM t")) {
                while (rows.next()) {
                    results.add(rows.getObject(1));
                }
            }
            return results;
        }
    }

    private static String unhex(String hex) {
        return new String(HexFormat.of().parseHex(hex), UTF_8);
    }
}
