package dev.stepnet.naming;

/** The labels that stepnet makes up. Model files hold them, so their spelling is fixed. */
public final class Labels {
    private Labels() {}

    /** The first label of a classifier of one label against several others. It stands for any other text. */
    public static String allBut(String positive) {
        return "not " + positive;
    }
}
