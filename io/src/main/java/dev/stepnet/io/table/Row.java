package dev.stepnet.io.table;

import java.util.List;

/** The cells of one row as typed, and the line of the file on which it starts. */
record Row(long line, List<String> cells) {
    boolean isBlank() {
        return cells.get(0).isBlank() && cells.stream().allMatch(String::isBlank);
    }
}
