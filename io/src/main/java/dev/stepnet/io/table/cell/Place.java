package dev.stepnet.io.table.cell;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Words;

/** A column of a file, as messages name it. */
public record Place(String file, String column) {
    /** A cell that is remembered as evidence, or as the place of an error. */
    public record Sighting(Place place, long line, String text) {
        /** The cause follows the cell's text. */
        public BadInputException error(String cause) {
            return place.error(line, Words.quote(text) + " " + cause);
        }

        /** A sentence, in which the fact follows the cell. */
        public String notice(String fact) {
            return "In " + Words.quote(place.column()) + ", " + cited() + " " + fact + ".";
        }

        public String cited() {
            return Words.quote(text) + " on line " + line;
        }
    }

    public Sighting at(long line, ParsedCell cell) {
        return new Sighting(this, line, cell.text());
    }

    public BadInputException error(long line, String cause) {
        return new BadInputException(file + ", line " + line + ", column " + Words.quote(column) + ": " + cause);
    }
}
