package dev.stepnet.io;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentifiersTest {
    private static String notices(String name, IntFunction<Object> cell, List<String> named) {
        StringBuilder text = new StringBuilder(name + ",x,y\n");
        for (int row = 0; row < 30; row++) {
            text.append(cell.apply(row) + "," + (row == 7 ? "" : row % 4) + "," + row % 5 + "\n");
        }
        List<String> notices = new ArrayList<>();
        TableReader reader = TableReader.forTarget("y").onNotice(notices::add);
        (named.isEmpty() ? reader : reader.columns(named))
                .read(new ByteArrayInputStream(text.toString().getBytes(StandardCharsets.UTF_8)));
        return String.join("\n", notices);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void rowNumbersArePointedOutUnderAnyNameDespiteADroppedRow(int first) {
        assertTrue(notices("t", row -> row + first, List.of()).contains("'t' (row numbers)"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "ID", "customer_id", "PassengerId", "Unnamed: 0", "Sample code number", "rownames"})
    void identifiersArePointedOut(String name) {
        assertTrue(notices(name, row -> 9000 + row * 7 % 31, List.of()).contains("'" + name + "' (identifiers)"));
    }

    @Test
    void measurementsAndNamedInputsAreNot() {
        for (String notices : List.of(
                notices("year", row -> 1990 + row, List.of()),
                notices("lipid", row -> 9000 + row * 7 % 31, List.of()),
                notices("number of visits", row -> 3 * row, List.of()),
                notices("store_id", row -> row % 3, List.of()),
                notices("NO", row -> row + 0.5, List.of()),
                notices("id", row -> row, List.of("id", "x")))) {
            assertFalse(notices.contains("name the rows"), notices);
        }
    }
}
