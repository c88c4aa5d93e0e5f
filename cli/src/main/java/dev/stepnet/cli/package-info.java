/**
 * The command line. A command parses its options, calls the library and prints. Results go to standard output, and
 * notices and errors to standard error.
 */
package dev.stepnet.cli;
