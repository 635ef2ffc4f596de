# Trades under a header that uses the usual names. Of several names in one header, the first listed here wins.
instrument: [ticker, symbol, isin, instrument]
date: date
time: [time, timestamp, datetime, date]
price: [price, last, close]
volume: [volume, vol, size, quantity, qty]
currency: [currency, ccy]
optional: [instrument, date, volume, currency]
