# As databento-bars, but with neither pretty_px nor pretty_ts: prices in billionths, and times in nanoseconds.
extends: databento-bars
time-format: epoch-nanos
price-divisor: 1000000000
