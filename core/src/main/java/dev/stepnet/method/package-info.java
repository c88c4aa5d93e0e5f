/**
 * What every solving method is given and must return. A method is only offered problems whose options it knows.
 */
package dev.stepnet.method;
