# Polygon's (Massive's) flat files of US stock trades: us_stocks_sip/trades_v1.
zone: America/New_York
instrument: ticker
time: sip_timestamp
time-format: epoch-nanos
price: price
volume: size
drop:
  # The official close and open, and a corrected close, only repeat a trade.
  conditions: [15, 16, 38]
  # As in TAQ: erroneous and cancelled trades, and the records of errors, cancellations and corrections.
  correction: [7, 8, 10, 11, 12]
