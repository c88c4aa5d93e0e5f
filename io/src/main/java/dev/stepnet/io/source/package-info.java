/**
 * Tells what a file to be compiled holds, by its content, and hands it to the reader of that kind.
 */
package dev.stepnet.io.source;
