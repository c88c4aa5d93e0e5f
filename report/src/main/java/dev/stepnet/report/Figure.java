package dev.stepnet.report;

import java.util.Map;

/**
 * A picture with its words.
 *
 * @param kind a name for the picture in {@code --json}
 * @param description what it shows, for those who cannot see it
 * @param drawing what the page's script draws
 */
record Figure(String kind, String heading, String description, String caption, Map<String, Object> drawing) {}
