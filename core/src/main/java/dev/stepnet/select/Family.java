package dev.stepnet.select;

/** The forms of small network that a selection by size compares. Each has one hidden layer. The easiest to read come first. */
public enum Family {
    /** A sum of steps, each on one input. */
    STEPS("steps", 1, false, 3),
    /** A linear base with such steps. */
    LINEAR_STEPS("linear + steps", 1, true, 4),
    /** A linear law for each range of one column. */
    SWITCH("switch", 1, true, 2),
    /** A sum of steps, each on up to two inputs. */
    PAIRS("pairs", 2, false, 2),
    /** A linear base with such steps. */
    LINEAR_PAIRS("linear + pairs", 2, true, 4);

    private final String words;
    final int maxInputs;
    final boolean hasSlopes;

    /** How many ridges are tried. Slopes bear a heavier one than steps do, and a switch is costly to fit. */
    final int ridges;

    Family(String words, int maxInputs, boolean hasSlopes, int ridges) {
        this.ridges = ridges;
        this.words = words;
        this.maxInputs = maxInputs;
        this.hasSlopes = hasSlopes;
    }

    public String words() {
        return words;
    }
}
