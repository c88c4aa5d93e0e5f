/**
 * Models and analyses in words, in the terms of the user's table. A sentence claims no more than was proved. The text is
 * for people: code that needs a fact asks for it, and never reads it back from here.
 */
package dev.stepnet.io.prose;
