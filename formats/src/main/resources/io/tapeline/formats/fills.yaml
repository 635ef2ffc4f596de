# How fills are read where --fills-layout does not say otherwise. Of several names in one header, the first listed here wins.
# FIX's names come before the plain ones, since beside LastPx a Price is the order's limit.
order: [order, ClOrdID, OrderID, order number]
instrument: [instrument, Symbol, ticker, isin]
side: [side, buy/sell]
date: [date, TradeDate]
time: [TransactTime, fill time, execution time, time, timestamp, datetime, date]
price: [LastPx, fill price, execution price, price, px]
quantity: [LastQty, LastShares, fill quantity, fill qty, quantity, qty, shares, size, volume]
start: [start, start time]
end: [end, end time]
currency: [currency, ccy]
exec-type: ExecType
exec-trans-type: ExecTransType
optional: [date, start, end, currency, exec-type, exec-trans-type]
