/**
 * The arithmetic that the batch jobs, the streaming job and the server share.
 *
 * <p>{@link io.tapeline.indicators.internal.Tick}s are summed into {@link io.tapeline.indicators.internal.Slice}s, in any order and on
 * any number of machines. A {@link io.tapeline.indicators.internal.Calculation} then turns one instrument's slices, in time
 * order, into rows. Times are nanoseconds since 1970 throughout.
 *
 * <p>These types are public for Tapeline's own modules. They are not part of its API.
 */
package io.tapeline.indicators.internal;
