// The instrument's name, the period in view, and the price at its end.

import { byId } from './dom.js';
import * as format from './format.js';

export function showName(instrument) {
  document.title = `${instrument} · Tapeline`;
  byId('name').textContent = instrument;
  for (const id of ['period', 'last', 'change']) byId(id).textContent = '';
}

export function showPeriod({ bars, bar, zone }) {
  const [first, last] = [bars[0], bars.at(-1)];
  const dates = new Set([format.date(first.time), format.date(last.time)]);
  byId('period').textContent = `${[...dates].join(' – ')} · ${bar} bars · ${zone}`;
  byId('last').textContent = format.grouped(last.close);
  const change = (last.close - first.open) / Math.abs(first.open);
  byId('change').textContent = Number.isFinite(change) ? `${format.percent(change)} over this range` : '';
  byId('change').className = change < 0 ? 'down' : 'up';
}
