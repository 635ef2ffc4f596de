/** The market store's cubes, read from their Avro bytes into a form that is small enough to keep. */
package io.tapeline.server.internal.stored;
