/**
 * Counted work, deadlines and threads. Budgets are counted and not timed, so that results do not depend on the
 * machine.
 */
package dev.stepnet.work;
