/**
 * Local search in doubles. It only suggests networks, which are evaluated exactly before they count.
 */
package dev.stepnet.method.local;
