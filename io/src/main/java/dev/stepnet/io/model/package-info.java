/**
 * What a model file holds, and its JSON: the network, the codings of its columns and the training record. Numbers are
 * saved exactly, and equal models give equal bytes.
 */
package dev.stepnet.io.model;
