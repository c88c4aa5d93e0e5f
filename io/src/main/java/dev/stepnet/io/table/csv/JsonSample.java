package dev.stepnet.io.table.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.async.ByteArrayFeeder;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Tells JSON from a table that only starts with a bracket, as one whose first column is {@code [mg]} does. */
final class JsonSample {
    private JsonSample() {}

    /** Whether the start of a file is JSON as far as it goes: one value, or one on each line. */
    static boolean isJson(String sample) {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try (JsonParser parser = factory.createNonBlockingByteArrayParser(ObjectReadContext.empty())) {
            byte[] bytes = sample.getBytes(UTF_8);
            ((ByteArrayFeeder) parser.nonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
            JsonToken token = parser.nextToken();
            while (token != null && token != JsonToken.NOT_AVAILABLE) {
                token = parser.nextToken();
            }
            return true;
        } catch (JacksonException e) {
            return false;
        }
    }
}
