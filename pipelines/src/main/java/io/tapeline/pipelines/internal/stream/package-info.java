/**
 * The streaming job and the replay of files.
 *
 * <p>Beam's timestamps and watermark are on the wall clock here: an element's timestamp is when it was read, and the
 * watermark is the moment up to which all that the topic was given has been read. The market's time is in the records,
 * and each instrument's {@link io.tapeline.pipelines.internal.stream.Timeline} keeps its own.
 */
package io.tapeline.pipelines.internal.stream;
