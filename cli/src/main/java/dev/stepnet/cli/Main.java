package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs one command, and turns its failures into a message and an exit status. */
@Command(
        name = "stepnet",
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        description = "Trains networks with step activations to a proven optimum.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  stepnet fit examples/penguins.csv --target sex --inputs bill_depth_mm,body_mass_g",
            "  stepnet select examples/nile.csv --target flow --up-to 4 --out nile.json",
            "  stepnet report nile.json examples/nile.csv --out nile.html"
        })
public final class Main {
    private static final int BAD_INPUT = 2;
    static final int INTERNAL_ERROR = 70;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 98,
            description = "Print this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            order = 99,
            description = "Print the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        launch(trainer -> {}, args);
    }

    /** Runs a command and exits. {@code engine} has the last word on where the search of {@code fit} runs. */
    public static void launch(Consumer<Trainer.Builder> engine, String... args) {
        Terminal terminal = new Terminal(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err));
        Interrupts interrupts = new Interrupts();
        interrupts.install(terminal);
        int status = INTERNAL_ERROR;
        try {
            status = run(terminal, interrupts, engine, args);
        } finally {
            interrupts.finished(status);
        }
        System.exit(status);
    }

    static int run(Terminal terminal, Interrupts interrupts, Consumer<Trainer.Builder> engine, String... typed) {
        return run(terminal, commands(terminal, interrupts, engine), typed);
    }

    static int run(Terminal terminal, Map<String, Supplier<Object>> commands, String... typed) {
        String[] args = withHelpAsOption(typed);
        try {
            return OptionName.asFlags(() -> execute(parser(commands, args), terminal, args));
        } catch (ParameterException e) {
            terminal.error(usageMessage(e));
            return BAD_INPUT;
        } catch (RuntimeException | Error e) {
            return fail(terminal, e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e);
        }
    }

    /** {@code help fit} means {@code fit --help}. */
    private static String[] withHelpAsOption(String[] args) {
        return args.length > 0 && args[0].equals("help")
                ? Stream.concat(Arrays.stream(args).skip(1), Stream.of("--help"))
                        .toArray(String[]::new)
                : args;
    }

    static Map<String, Supplier<Object>> commands(
            Terminal terminal, Interrupts interrupts, Consumer<Trainer.Builder> engine) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("fit", () -> new FitCommand(terminal, interrupts, engine));
        commands.put("select", () -> new SelectCommand(terminal, interrupts));
        commands.put("predict", () -> new PredictCommand(terminal));
        commands.put("show", () -> new ShowCommand(terminal));
        commands.put("report", () -> new ReportCommand(terminal, interrupts));
        commands.put("export", () -> new ExportCommand(terminal, interrupts));
        commands.put("compile", () -> new CompileCommand(terminal, interrupts));
        commands.put("construct", () -> new ConstructCommand(terminal, interrupts));
        commands.put("analyze", () -> new AnalyzeCommand(terminal, interrupts));
        commands.put("equal", () -> new EqualCommand(terminal, interrupts));
        commands.put("variation", () -> new VariationCommand(terminal, interrupts));
        commands.put("hadamard", () -> new HadamardCommand(terminal, interrupts));
        commands.put("count", () -> new CountCommand(terminal, interrupts));
        commands.put("completion", () -> new CompletionCommand(terminal, () -> parser(commands)));
        return commands;
    }

    /** Reading a command's annotations takes time, so the others are left out when one is named. */
    private static CommandLine parser(Map<String, Supplier<Object>> commands, String... args) {
        Supplier<Object> named = args.length == 0 ? null : commands.get(args[0]);
        CommandLine parser = new CommandLine(new Main());
        (named == null ? commands.values() : List.of(named)).forEach(command -> parser.addSubcommand(command.get()));
        return parser.setExpandAtFiles(false)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    }

    private static int execute(CommandLine parser, Terminal terminal, String... args) {
        StringWriter help = new StringWriter();
        parser.setOut(new PrintWriter(help));
        CommandLine.ParseResult parsed = parser.parseArgs(args);
        if (CommandLine.printHelpIfRequested(parsed)) {
            terminal.print(help.toString());
            return 0;
        }
        if (!parsed.hasSubcommand()) {
            terminal.printAside(parser.getUsageMessage());
            return BAD_INPUT;
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static String usageMessage(ParameterException e) {
        List<String> near = e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        return cause(e) + ". " + (near.isEmpty() ? "" : "Did you mean " + String.join(" or ", near) + "? ") + "See '"
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
    }

    /** The parser's own words, except where they speak of indices and placeholders. */
    private static String cause(ParameterException e) {
        if (e instanceof UnmatchedArgumentException extra && !extra.isUnknownOption()) {
            String word = Words.quote(extra.getUnmatched().get(0));
            return e.getCommandLine().getParent() == null
                    ? "there is no command " + word
                    : word
                            + " is one argument too many; join a list with commas alone, and put quotes around a name with spaces";
        }
        if (e instanceof OverwrittenOptionException twice && twice.getOverwritten() instanceof OptionSpec option) {
            return option.longestName() + " is given twice";
        }
        return String.valueOf(e.getMessage());
    }

    static int fail(Terminal terminal, Throwable failure) {
        if (failure instanceof Terminal.ReaderLeft) {
            return 0;
        }
        if (failure instanceof BadInputException) {
            terminal.error(String.valueOf(failure.getMessage()));
            return BAD_INPUT;
        }
        if (failure instanceof OutOfMemoryError) {
            terminal.error("out of memory; use fewer rows or columns, or allow more, as in STEPNET_JAVA_OPTS=-Xmx8g");
            return INTERNAL_ERROR;
        }
        terminal.error("internal error; please report it with the command and the lines below");
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        terminal.printAside(trace.toString());
        return INTERNAL_ERROR;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream text = Objects.requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
                return new String[] {new String(text.readAllBytes(), UTF_8).strip()};
            }
        }
    }
}
