/**
 * Compiles trees and forests, whose cells are boxes.
 */
package dev.stepnet.compile.forest;
