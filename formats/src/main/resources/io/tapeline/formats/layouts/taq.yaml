# NYSE Daily TAQ trades since late 2016, named for their day (EQY_US_ALL_TRADE_20240305.gz).
zone: America/New_York
instrument: Symbol
time: Time
time-format: HHmmssSSSSSSSSS
price: Trade Price
volume: Trade Volume
drop:
  # The official open and close, and a corrected close, only repeat a trade.
  Sale Condition: {characters: [M, Q, "9"]}
  # Erroneous and cancelled trades, and the records of errors, cancellations and corrections. 1 has corrected data.
  Trade Correction Indicator: [7, 8, 10, 11, 12]
