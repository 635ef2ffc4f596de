/** The jobs behind {@code validate} and {@code build-store}, and HDFS for builds. The store module writes the files. */
package io.tapeline.pipelines.internal.store;
