# Kraken's time and sales: no header, and one pair in each file (XBTUSD.csv).
time: 1
time-format: epoch-seconds
price: 2
volume: 3
