# Trades in JSON lines, under the usual names. Of several names in one file, the first listed here wins.
instrument: [ticker, symbol, isin, instrument]
date: date
time: [time, timestamp, datetime, ts, date]
price: [price, last]
volume: [volume, vol, size, quantity, qty]
currency: [currency, ccy]
optional: [instrument, date, volume, currency]
