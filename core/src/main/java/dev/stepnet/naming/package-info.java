/**
 * Names on which the library, its files and the command line must agree.
 */
package dev.stepnet.naming;
