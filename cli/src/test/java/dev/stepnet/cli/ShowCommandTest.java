package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class ShowCommandTest {
    private static final String DAYS = ", 'codings': {'x': {'kind': 'days'}}";

    @Test
    void oneInputGivesIntervals() {
        Run.of(Models.of(all("x:2;15", "x:-3;-1", "x:1;3.5"), all(";1", ";10", "z:2;0"), ""), "show -")
                .prints(
                        " 2 x <= -7.5 10\n",
                        " 3 -7.5 < x <= -3.5 11\n",
                        " 7 -3.5 < x < -1/3 2 * z + 11\n",
                        " 5 x >= -1/3 2 * z + 1\n",
                        "does not say how");
    }

    @Test
    void neuronsOfOneThresholdLeaveAPoint() {
        Run.of(Models.of(all("x:1;-2", "x:-1;2", ";1"), all(";1", ";10", ";100"), ""), "show -")
                .prints(" 6 x < 2 110\n 4 x = 2 100\n 5 x > 2 101\n");
    }

    @Test
    void oneNeuronIsAnExactInequality() {
        Run.of(Models.of(all("x:-1,z:0.00512345678;3"), all("x:1;-2"), ", 'labels': ['no', 'yes']"), "show -")
                .prints(" 0 x - 0.00512345678 * z >= 3 no\n", " 1 x - 0.00512345678 * z < 3 yes if x > 2, else no\n");
    }

    @Test
    void obliqueNeuronsAreNamedApartFromColumns() {
        String model = Models.of(all("x:1,z:1;0", "x:1,z:-1;2"), all(";3", "x:1;0"), "");
        Run.of(model, "show -").prints("h0: x + z > 0\n h1: x - z > -2\n", "output = 0\n + h0 * (3)\n + h1 * (x)");
        Run.of(model.replace("\"z\"", "\"h0\""), "show -").prints("hh0: x + h0 > 0");
        assertEquals("[2]", Run.of(model, "show - --json").json("widths"));
    }

    @Test
    void aWallBetweenDaysSaysWhichDayFallsWhere() {
        Run.of(Models.of(all("x:1;-18336", "x:-2;36681", "x:1;-18336.5"), all(";1", ";10", ";100"), DAYS), "show -")
                .prints(" 2 x <= 2020-03-15 10\n 7 2020-03-16 <= x <= 2020-03-19 111\n 5 x >= 2020-03-20 101\n");
    }

    @Test
    void timesKeepEveryDigitOrFallBackToNumbers() {
        String seconds = DAYS.replace("days", "seconds");
        Run.of(Models.of(all("x:1;-90.5"), all(";1"), seconds), "show -").prints("x > 1970-01-01 00:01:30.5 1");
        Run.of(Models.of(all("x:3;-1"), all(";1"), seconds), "show -").prints("seconds(x - 1970-01-01) > 1/3");
        Run.of(Models.of(all("x:1;-1e9"), all(";1"), DAYS), "show -").prints("days(x - 1970-01-01) >= 1000000001");
    }

    @Test
    void formulasOverADateNameItsUnit() {
        Run.of(Models.of(all("x:1,z:2;-5"), all(";1"), DAYS), "show -").prints("days(x - 1970-01-01) + 2 * z > 5");
        Run.of("d,y\n2020-03-01,5\n2020-03-03,6\n2020-03-07,8\n", "fit - --target y --layers 0 --shortcut")
                .prints("0.5 * days(d - 2020-03-01) + 5");
    }

    @Test
    void indicatorsReadAsCategories() {
        Run.of(levels(all("x:1;-0.5"), all("z:2;1"), "'a'"), "show -")
                .prints(" 0 g is not b 0\n", " 1 g is b 2 * [g is c] + 1\n");
        Run.of(levels(all("x:1,z:1;-0.5"), all(";1"), "'a'"), "show -").prints(" 0 g is a 0\n", " 1 g is not a 1\n");
        Run.of(levels(all("x:1,z:1;-0.5"), all(";1"), "'a', 'd e', 'f'"), "show -")
                .prints(" 0 g is none of (b, c) 0\n", " 1 g is one of (b, c) 1\n");
    }

    /** A model in which x and z stand for the levels b and c of the column g. */
    private static String levels(String[] neurons, String[] terms, String others) {
        return Models.of(
                        neurons,
                        terms,
                        ", 'codings': {'g': {'kind': 'category', 'levels': [" + others + ", 'b', 'c']}}")
                .replace("\"x\"", "\"g=b\"")
                .replace("\"z\"", "\"g=c\"");
    }

    @Test
    void controlCharactersAreEscaped() {
        String model = Models.of(all("x:1;0"), all(";1"), ", 'labels': ['a\\u001b[2J', 'b\\u009b']")
                .replace("\"x\"", "\"x\\u0007\"");
        for (String command : all("show -", "show - --json")) {
            String text = Run.of(model, command).result();
            assertFalse(text.chars().anyMatch(c -> c != '\n' && Character.isISOControl(c)), text);
        }
    }

    @Test
    void refusesOtherFiles() {
        Run.of("{\"format\":\"stepnet-model\",\"version\":99}", "show -").refuses("version 99");
        Run.of("x,y\n1,2\n", "show -").refuses("not a usable model file");
        Run.of("", "show absent.json").refuses("cannot read absent.json: no such file");
    }
}
