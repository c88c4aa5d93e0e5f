/**
 * Opening, reading and writing files. Reading is bounded in size, a file is written whole or not at all, and a
 * failure is put in a user's words.
 */
package dev.stepnet.io.file;
