package dev.stepnet.report;

import dev.stepnet.io.prose.MeasureText;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.util.List;
import java.util.Locale;

/** Builds markup. Only {@link #raw} and the names of tags are taken as markup; everything else stays text. */
final class Html {
    private final StringBuilder markup = new StringBuilder();

    Html raw(String trusted) {
        markup.append(trusted);
        return this;
    }

    Html text(String text) {
        return raw(Words.printable(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
    }

    /** An element that holds text. The tag may have attributes after its name. */
    Html element(String tag, String text) {
        return raw("<" + tag + ">").text(text).raw("</" + tag.split(" ", 2)[0] + ">\n");
    }

    Html lines(List<String> lines) {
        raw("<pre>");
        lines.forEach(line -> text(line).raw("\n"));
        return raw("</pre>\n");
    }

    /** The script draws into the element with the role of an image. Without a "<", its data cannot end or hide a tag. */
    Html figure(Figure figure) {
        raw("<figure class=\"" + figure.kind() + "\">\n<div class=\"picture\" role=\"img\" aria-label=\"");
        text(figure.description()).raw("\"></div>\n<script type=\"application/json\">");
        raw(Json.line(figure.drawing()).replace("<", "\\u003c")).raw("</script>\n");
        return element("figcaption", figure.caption()).raw("</figure>\n");
    }

    /** A model's measures beside those of a constant. */
    Html measures(List<MeasureText.Cells> lines) {
        raw("<div class=\"wide\"><table class=\"measures\">\n<thead><tr><td></td>")
                .raw("<th class=\"number\">Model</th><th class=\"number\">Constant</th></tr></thead>\n");
        lines.forEach(line -> raw("<tr>")
                .element("th scope=\"row\"", line.name())
                .element("td class=\"number\"", line.model())
                .element("td class=\"number\"", line.constant())
                .raw("</tr>\n"));
        return raw("</table></div>\n");
    }

    /** "1,000,000". */
    static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1,000,000 rows". */
    static String count(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    static String cut(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most)) + "\u2026";
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
