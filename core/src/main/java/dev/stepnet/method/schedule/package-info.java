/**
 * Runs a tree's tasks on threads or a cluster, and saves them. On one machine every choice reads counted work and
 * never a clock, so a finished run repeats exactly.
 */
package dev.stepnet.method.schedule;
