package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import org.junit.jupiter.api.Test;

class ShowCommandTest {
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
    void oneNeuronIsAnExactInequality() {
        Run.of(Models.of(all("x:-1,z:0.00512345678;3"), all("x:1;-2"), ", 'labels': ['no', 'yes']"), "show -")
                .prints(" 0 x - 0.00512345678 * z >= 3 no\n", " 1 x - 0.00512345678 * z < 3 yes if x > 2, else no\n");
    }

    @Test
    void obliqueNeuronsAreNamedApartFromColumns() {
        String model = Models.of(all("x:1,z:1;0", "x:1,z:-1;2"), all(";3", "x:1;0"), "");
        Run.of(model, "show -").prints("h0: x + z > 0\n h1: x - z > -2\n", "output = 0\n + h0 * (3)\n + h1 * (x)");
        Run.of(model.replace("\"z\"", "\"h0\""), "show -").prints("hh0: x + h0 > 0");
        assertEquals("[2]", Run.of(model, "show - --json").json("layers"));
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
