/**
 * The parser of pieces files, which state a piecewise affine function case by case. An error gives its line and
 * column.
 */
package dev.stepnet.io.pieces;
