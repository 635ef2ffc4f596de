# MetaTrader 5's bars, exported (EURUSD_M1_202401020000_202401312358.csv) or saved from its Python API with readable
# times. Times are on the broker's clock: give --zone. The volume is the traded one, which is 0 for most currency pairs.
instrument: {file-name: '^(.+?)(_(M\d+|H\d+|Daily|Weekly|Monthly)(_\d+)*)?(\.[^.]*)?$'}
date: date
time: [time, date]
open: open
high: high
low: low
close: close
volume: [vol, real_volume]
optional: [date]
