# As databento-trades, but with neither pretty_px nor pretty_ts: prices in billionths, and times in nanoseconds.
extends: databento-trades
time-format: epoch-nanos
price-divisor: 1000000000
