// Says what is missing or wrong, and offers the way on.

import { button, byId, element } from './dom.js';
import * as format from './format.js';
import { go, goToRange } from './view.js';

function notice(text, offer, action) {
  const sentence = element('span', {}, text[0].toUpperCase() + text.slice(1));
  return element('p', { className: 'notice' }, sentence, ...(offer ? [button(action, offer)] : []));
}

function wayOn({ status, parameter }) {
  if (status === 410) return ['Show daily bars', () => go({ bar: '1d' })];
  if (parameter === 'version') return ['Show the served version', () => go({ version: '' })];
  if (parameter === 'from' || parameter === 'to') return ['Show the last year', () => goToRange('1y')];
  return [];
}

/** Shows a failure in the element of this id, or with none clears it. */
export function showFailure(id, failure) {
  byId(id).replaceChildren(...(failure ? [notice(failure.message.replace(/[^?]$/, '$&.'), ...wayOn(failure))] : []));
}

export function showNoBars() {
  byId('notices').replaceChildren(notice('There are no trades in this range.', ...wayOn({ parameter: 'from' })));
}

/** Tells of indicators that the server withheld, or that start later than the batch job's would. */
export function showWarmUp({ withheld, warmup, bar }, minutesFrom) {
  const notices = [];
  if (withheld.length > 0) {
    const names = format.listed(withheld.map(each => format.title(each.column)));
    const text = `Some values of ${names} are left out: each one ${withheld[0].reason.replace(/^it /, '')}.`;
    const offer = warmup === 'all' && minutesFrom ? `Start indicators on ${format.date(minutesFrom)}` : '';
    notices.push(notice(text, offer, () => go({ warmup: 'kept' })));
  }
  if (warmup === 'kept' && bar !== '1d') {
    const text = `Indicators start on ${format.date(minutesFrom)}, so they can differ from those over the whole history.`;
    notices.push(notice(text, 'Show only exact values', () => go({ warmup: '' })));
  }
  byId('notices').replaceChildren(...notices);
}
