/**
 * Runs the search on Apache Spark. Spark's jars are no Java modules, so neither is this one.
 *
 * <p>One jar serves Spark 3.5 and 4, so no call may have a Scala type in its signature: those differ between Scala 2.12
 * and 2.13. Only {@link dev.stepnet.spark.Main} uses the command line, which is an optional dependency.
 */
@NullMarked
package dev.stepnet.spark;

import org.jspecify.annotations.NullMarked;
