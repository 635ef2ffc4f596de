/**
 * Beam transforms for your own pipelines, and the ones that the commands are made of. {@link
 * io.tapeline.pipelines.TradeIO} reads and corrects trade files. {@link io.tapeline.pipelines.Sums} is their summed form.
 * {@link io.tapeline.pipelines.Vwap}, {@link io.tapeline.pipelines.Bars} and {@link
 * io.tapeline.pipelines.MovingAverages} calculate from trades or sums, and {@link io.tapeline.pipelines.RowIO} writes
 * the rows.
 *
 * <p>Settings are immutable, may be given in any order, and fail at once if they make no sense. Days are those of UTC
 * until a zone is given. A record that a file could not have held, such as one with a negative volume, or an instrument
 * with two currencies, fails the pipeline with a {@link io.tapeline.pipelines.BadInputException}.
 *
 * <p>Members marked {@link org.apache.beam.sdk.annotations.Internal} serve Tapeline's own modules, and may change.
 */
package io.tapeline.pipelines;
