package dev.stepnet.cli;

import dev.stepnet.Constructions;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Network;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "construct",
        description = {
            "Build a small network with two hidden layers for a function with very many pieces.",
            "",
            "  sign-product N   1 where x1 * ... * xN is above 0, else 0",
            "  braid N          1 where the product of xj - xi over all i < j is above 0, else 0",
            "  inner-product D  on 0/1 inputs: 1 where the halves' inner product is even, else -1",
            ""
        },
        footer = {
            "  stepnet construct sign-product 5 --out sign.json",
            "  stepnet construct inner-product 8 --out ip.json"
        })
final class ConstructCommand implements Runnable {
    private final Interrupts interrupts;

    @Parameters(index = "0", paramLabel = "NAME", description = "sign-product, braid or inner-product.")
    String name = "";

    @Parameters(index = "1", paramLabel = "SIZE", description = "The number of inputs, which are named x1, x2, ...")
    String size = "";

    @Mixin
    final BuiltModel result;

    ConstructCommand(Terminal terminal, Interrupts interrupts) {
        this.interrupts = interrupts;
        this.result = new BuiltModel(terminal);
    }

    @Override
    public void run() {
        interrupts.ifAbandoned("interrupted; nothing was saved");
        IntFunction<Network> construction = construction();
        int inputs = OptionValues.number(
                        "SIZE",
                        size,
                        size,
                        OptionValues.wholeFromOneTo(Integer.MAX_VALUE),
                        "a positive whole number of inputs")
                .intValue();
        result.check();
        Network network = construction.apply(inputs);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("construction", name);
        json.putAll(BuiltModel.sizes(network));
        String text =
                "Built " + name + " on " + Words.count(inputs, "input") + ": " + BuiltModel.shape(network) + ".\n";
        result.deliver(new SavedModel(network, null), json, text);
    }

    private IntFunction<Network> construction() {
        return switch (name) {
            case "sign-product" -> Constructions::signProduct;
            case "braid" -> Constructions::braid;
            case "inner-product" -> Constructions::innerProduct;
            default ->
                throw new BadInputException(
                        "NAME must be sign-product, braid or inner-product, not " + Words.quote(name));
        };
    }
}
