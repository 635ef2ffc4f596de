/**
 * Beam transforms for your own pipelines: {@link io.tapeline.pipelines.TradeIO} reads trade files, and {@link
 * io.tapeline.pipelines.Vwap}, {@link io.tapeline.pipelines.Bars} and {@link io.tapeline.pipelines.MovingAverages}
 * calculate from any collection of trades.
 *
 * <p>The calculations take bounded input, in any order and any windowing. They read time from each record and not from
 * its Beam timestamp, so nothing is late. They emit once all input is in, in the global window, in no order. Their
 * settings are immutable, may be given in any order, and fail at once if they make no sense. Days are those of UTC until
 * a zone is given. A record that a file could not have held, such as one with a negative volume, or an instrument with
 * two currencies, fails the pipeline with a {@link io.tapeline.pipelines.BadInputException}.
 */
package io.tapeline.pipelines;
