package dev.stepnet.select;

/** The forms of small network that a selection by size compares. Each has one hidden layer. The easiest to read come first. */
public enum Family {
    /** A sum of steps, each on one input. */
    STEPS("steps", 1, false),
    /** A linear base with such steps. */
    LINEAR_STEPS("linear + steps", 1, true),
    /** A linear law for each range of one column. */
    SWITCH("switch", 1, true),
    /** A sum of steps, each on up to two inputs. */
    PAIRS("pairs", 2, false),
    /** A linear base with such steps. */
    LINEAR_PAIRS("linear + pairs", 2, true);

    private final String words;
    final int maxInputs;
    final boolean hasSlopes;

    Family(String words, int maxInputs, boolean hasSlopes) {
        this.words = words;
        this.maxInputs = maxInputs;
        this.hasSlopes = hasSlopes;
    }

    public String words() {
        return words;
    }
}
