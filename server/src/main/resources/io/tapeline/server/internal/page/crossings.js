// The card that lists the crossings in view, newest first. Each one puts the chart's cursor on its bar.

import { chart } from './chart.js';
import { button, byId, element, quiet } from './dom.js';
import * as format from './format.js';
import { go } from './view.js';

const NAMES = { buy: '▲ Buy', sell: '▼ Sell' };

export function showCrossings({ bars, columns, intraday }) {
  const item = (bar, index) => {
    const visit = () => {
      chart.pointAt(index);
      go({ day: format.dateOf(bar.time) }, { small: true });
    };
    const name = element('span', { className: bar.signal }, NAMES[bar.signal]);
    return element('li', {}, button(visit, name, format.label(bar.time, intraday), quiet(format.grouped(bar.close))));
  };
  const items = bars.flatMap((bar, index) => (NAMES[bar.signal] ? [item(bar, index)] : [])).reverse();
  const none = bars.at(-1)[columns.long] === null
    ? `There are too few bars for ${format.title(columns.long)}.`
    : 'None in this range.';
  byId('crossed').textContent = `${format.title(columns.short)} and ${format.title(columns.long)}`;
  byId('crossings').replaceChildren(...(items.length > 0 ? items : [element('li', { className: 'quiet' }, none)]));
}
