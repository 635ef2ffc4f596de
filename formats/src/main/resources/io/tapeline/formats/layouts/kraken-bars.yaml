# Kraken's OHLCVT: no header, and a file for each pair and number of minutes (XBTUSD_60.csv).
instrument: {file-name: '^(.+)_\d{1,4}\.csv$'}
columns: 7
time: 1
time-format: epoch-seconds
open: 2
high: 3
low: 4
close: 5
volume: 6
count: 7
