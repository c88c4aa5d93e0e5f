/**
 * Values as bytes, for checkpoints and clusters. Every value comes back exactly, and bytes that no encoder wrote are
 * refused.
 */
package dev.stepnet.codec;
