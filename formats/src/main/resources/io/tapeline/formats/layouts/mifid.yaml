# MiFID II post-trade files. In each list, LS Exchange's name comes first and Euronext's second.
zone: Europe/Berlin
clock-zone: UTC
instrument: [isin, MifidInstrumentID]
time: [tradeTime, TradingDateTime]
price: [price, MifidPrice]
volume: [size, MifidQuantity]
currency: [currency, MifidCurrency]
id: [TVTIC, TradeUniqueIdentifier]
published: [publishedTime, PublicationDateTime]
cancel: {flags: CANC, MmtModificationIndicator: CANC}
amend: {flags: AMND, MmtModificationIndicator: AMND}
optional: [published]
