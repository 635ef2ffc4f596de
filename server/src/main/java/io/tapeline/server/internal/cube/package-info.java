/**
 * The engine behind {@code /api}: it fetches one small cube from the market store, and filters, rolls up and projects
 * it. All arithmetic is that of {@code io.tapeline.indicators.internal}, so that answers equal the batch commands'.
 */
package io.tapeline.server.internal.cube;
