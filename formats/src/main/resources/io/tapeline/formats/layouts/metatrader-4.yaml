# MetaTrader 4's History Center: 2024.01.02,00:00,1.1043,1.105,1.103,1.1045,1234. Times are on the broker's clock: give
# --zone. The volume counts ticks, since MetaTrader 4 has no other.
columns: 7
date: 1
time: 2
open: 3
high: 4
low: 5
close: 6
volume: 7
