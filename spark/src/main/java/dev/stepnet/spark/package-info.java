/** Runs the search on Apache Spark. Spark's jars are no Java modules, so neither is this one. */
@NullMarked
package dev.stepnet.spark;

import org.jspecify.annotations.NullMarked;
