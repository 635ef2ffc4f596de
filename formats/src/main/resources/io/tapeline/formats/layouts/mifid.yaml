# MiFID II post-trade files. In each list, LS Exchange's names come first and Euronext's after them.
zone: Europe/Berlin
clock-zone: UTC
instrument: [isin, MifidInstrumentID]
time: [tradeTime, TradingDateTime]
price: [price, MifidPrice]
volume: [size, MifidQuantity]
currency: [currency, MifidCurrency]
id: [TVTIC, TradeUniqueIdentifier]
venue: [mic, Venue]
published: [publishedTime, PublicationDateTime]
cancel: {flags: CANC, MmtModificationIndicator: CANC}
amend: {flags: AMND, MmtModificationIndicator: AMND}
percent: {quotation: PERC, MifidPriceNotation: PERC}
conditions:
  column: [flags, quotation, MmtModificationIndicator, MmtContributionToPrice, MmtBenchMarkIndicator,
           MmtDuplicativeIndicator, MissingPrice, MifidPriceNotation]
  # A second report of one trade; a price that is pending or does not apply; a yield, and basis points.
  skip: [DUPL, PNDG, NOAP, YIEL, BAPO]
  # Non-price-forming, benchmark, and not contributing to price discovery.
  volume-only: [NPFT, BENC, TNCP]
optional: [published, venue, percent]
