/**
 * Numbers, dates, words, JSON and sign matrices to and from text. Numbers stay exact, and nothing depends on the
 * machine's locale or time zone.
 */
package dev.stepnet.io.text;
