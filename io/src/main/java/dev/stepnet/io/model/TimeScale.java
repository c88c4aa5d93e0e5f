package dev.stepnet.io.model;

/** How a column of dates or times becomes numbers: counted from the start of 1970-01-01, in UTC. */
public enum TimeScale {
    DAYS,
    SECONDS
}
