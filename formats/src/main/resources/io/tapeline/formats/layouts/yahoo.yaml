# Yahoo Finance's downloads, and what yfinance's download() and history() save. Adj Close is not read.
instrument: Ticker
time: [Date, Datetime]
open: Open
high: High
low: Low
close: Close
volume: Volume
optional: [instrument]
