package dev.stepnet.report.shape;

import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.util.List;

/** A rectangle of a picture, as a part of the space of inputs. The inputs that no strip sets are {@code held}. */
public record Slice(List<BigDecimal> held, Strip x, Strip y) {
    public Plane plane(IntegerAffine form) {
        return new Plane(
                form.weight(x.input()).multiply(x.step()),
                form.weight(y.input()).multiply(y.step()),
                form.numerator(i -> x.start().getOrDefault(i, y.start().getOrDefault(i, held.get(i)))),
                form.denominator());
    }

    Polygon frame() {
        return new Polygon(List.of(
                new Polygon.Edge(Point.of(x.from(), y.from()), Point.of(x.to(), y.from()), Line.level(y.from())),
                new Polygon.Edge(Point.of(x.to(), y.from()), Point.of(x.to(), y.to()), Line.upright(x.to())),
                new Polygon.Edge(Point.of(x.to(), y.to()), Point.of(x.from(), y.to()), Line.level(y.to())),
                new Polygon.Edge(Point.of(x.from(), y.to()), Point.of(x.from(), y.from()), Line.upright(x.from()))));
    }
}
