// Works out which stretch of an instrument's trading days a view means, and the stretches around it.

import { dateOf } from './format.js';

const CALENDAR_DAYS = { '1d': 1, '1w': 7, '1m': 31, '6m': 183, '1y': 365 };
const DAY_MILLIS = 86_400_000;

/** Up to so many trading days get bars of this size, if they still have their minutes. */
const SIZES = [[1, '1m'], [2, '5m'], [6, '15m'], [12, '1h']];

function startOf(range, lastDay) {
  const length = CALENDAR_DAYS[range];
  return length ? dateOf(new Date(Date.parse(lastDay) - (length - 1) * DAY_MILLIS).toISOString()) : '';
}

export class Range {
  /** The days are the dates on which the instrument traded, in order. */
  constructor(view, days, minutesFrom) {
    this.days = days;
    this.minutesFrom = minutesFrom;
    this.preset = view.from || view.to ? '' : view.range;
    this.from = this.preset ? startOf(this.preset, days.at(-1)) : view.from;
    this.to = view.to;
    this.hasTimes = this.from.length > 10 || this.to.length > 10;
    this.first = days.filter(day => day < dateOf(this.from)).length;
    this.count = days.slice(this.first).filter(day => !this.to || day <= dateOf(this.to)).length;
    const fitting = this.hasMinutes(days[this.first]) && SIZES.find(([most]) => this.count <= most)?.[1];
    this.bar = view.bar === 'auto' ? fitting || '1d' : view.bar;
  }

  hasMinutes(day) {
    return this.minutesFrom !== null && day >= this.minutesFrom;
  }

  /** The first and last date after a move, or null if it leads nowhere. Zooming in closes on the given day. */
  after(move, day) {
    const { first, count, days } = this;
    const half = Math.max(1, Math.floor(count / 2));
    const focus = days.includes(day) ? days.indexOf(day) : first + count - 1;
    const [wanted, length] = {
      earlier: [first - half, count],
      later: [first + half, count],
      in: [Math.min(Math.max(focus - Math.floor(half / 2), first), first + count - half), half],
      out: this.hasTimes ? [first, count] : [first - Math.floor(count / 2), count * 2],
    }[move];
    const size = Math.min(Math.max(length, 1), days.length);
    const start = Math.max(0, Math.min(wanted, days.length - size));
    const isSame = start === first && size === count && !(this.hasTimes && move === 'out');
    return isSame ? null : [days[start], days[start + size - 1]];
  }
}
