package dev.stepnet.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** What a model can be exported to. */
public enum Target {
    ONNX(".onnx"),
    C(".c"),
    PYTHON(".py"),
    SQL(".sql");

    private final String extension;

    Target(String extension) {
        this.extension = extension;
    }

    /** The name that {@code --to} takes. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String extension() {
        return extension;
    }

    /** The whole file. Throws {@link dev.stepnet.data.BadInputException} for a model that the target cannot hold. */
    public byte[] render(Lowered model) {
        return switch (this) {
            case ONNX -> OnnxModel.of(model);
            case C -> CSource.of(model).getBytes(UTF_8);
            case PYTHON -> new PythonSource(model).text().getBytes(UTF_8);
            case SQL -> Dialect.STANDARD.render(model);
        };
    }
}
