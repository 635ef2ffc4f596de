# Spot and USD-M klines from data.binance.vision (BTCUSDT-1m-2024-03.zip). The name's pattern leaves out COIN-M futures,
# such as BTCUSD_PERP, whose eighth column is no notional.
instrument: {file-name: '^((?![^-]*USD_)[^-]+)-\d+(s|m|h|d|w|mo)-'}
time: [open_time, 1]
time-format: epoch
open: [open, 2]
high: [high, 3]
low: [low, 4]
close: [close, 5]
volume: [volume, 6]
notional: [quote_volume, 8]
count: [count, 9]
