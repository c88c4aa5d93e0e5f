package dev.stepnet.io.table.cell;

/** What a number shows of its decimal mark. */
public enum Mark {
    /** As in 12 or 1 234. */
    NONE,
    /** As in 1.5. */
    POINT,
    /** As in 1,5. */
    COMMA,
    /** As in 1,234.5 or 1,234,567. */
    POINT_AFTER_COMMAS,
    /** As in 1.234,5 or 1.234.567. */
    COMMA_AFTER_POINTS,
    /** As in 1.234, where the point may mark decimals or thousands. */
    LONE_POINT,
    /** As in 1,234. */
    LONE_COMMA;

    private static final int GROUP = 3;

    /** For text that is a plain decimal. */
    public static Mark ofPlain(String text) {
        int point = text.indexOf('.');
        if (point < 0) {
            return NONE;
        }
        int start = text.charAt(0) == '-' || text.charAt(0) == '+' ? 1 : 0;
        boolean lone = point == text.length() - GROUP - 1
                && point > start
                && point - start <= GROUP
                && text.charAt(start) != '0'
                && text.indexOf('e') < 0
                && text.indexOf('E') < 0;
        return lone ? LONE_POINT : POINT;
    }

    public boolean isLone() {
        return this == LONE_POINT || this == LONE_COMMA;
    }
}
