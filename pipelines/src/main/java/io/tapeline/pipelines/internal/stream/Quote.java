package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Tick;

/** What one record says. The currency is empty when it names none. */
record Quote(Tick tick, String currency) {}
