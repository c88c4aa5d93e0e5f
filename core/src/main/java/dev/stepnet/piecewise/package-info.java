/**
 * Functions to compile into networks: pieces, forests of trees and ReLU networks. All numbers are exact.
 */
package dev.stepnet.piecewise;
