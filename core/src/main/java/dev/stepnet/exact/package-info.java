/**
 * Integer vectors, fraction-free elimination, least squares with a certificate, and the error constants that let doubles decide.
 */
package dev.stepnet.exact;
