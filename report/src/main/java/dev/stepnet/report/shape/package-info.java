/**
 * The exact geometry of a picture: how a network's walls cut a line or a rectangle of its inputs. Which side a point lies
 * on is decided in whole numbers, and only coordinates for drawing are rounded.
 */
package dev.stepnet.report.shape;
