# Polygon's (Massive's) flat files of aggregates: minute_aggs_v1 and day_aggs_v1.
zone: America/New_York
instrument: ticker
time: window_start
time-format: epoch-nanos
open: open
high: high
low: low
close: close
volume: volume
count: transactions
