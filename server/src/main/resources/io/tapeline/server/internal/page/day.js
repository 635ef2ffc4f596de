// The card of one day's VWAPs: at the published cut-offs, and between any two minutes.

import { get, url } from './api.js';
import { openDay } from './controls.js';
import { byId, element, quiet } from './dom.js';
import * as format from './format.js';
import { go } from './view.js';

const form = byId('interval');

/** A row's time of day as the catalogue writes a cut-off: with no offset. */
const cutoffOf = row => row.time.slice(11).match(/^[\d:.]+/)[0];

function cutoffRow(at, vwaps) {
  const row = vwaps.find(each => cutoffOf(each) === at);
  const cells = [row?.vwap, row?.volume].map(digits => element('td', {}, format.grouped(digits)));
  return element('tr', {}, element('th', { scope: 'row' }, at.replace(/^(\d\d:\d\d):00$/, '$1')), ...cells);
}

async function intervalResult(question, signal) {
  try {
    const [{ vwap, volume }] = (await get(url('vwap', question), signal)).vwaps;
    return vwap === null
      ? [quiet('No volume between those times')]
      : [element('strong', {}, format.grouped(vwap)), quiet(`volume ${format.grouped(volume)}`)];
  } catch (failure) {
    if (failure.status !== 400) throw failure;
    return [quiet('Give two minutes, the earlier one first')];
  }
}

export async function showDay(day, { view, store, range }, signal) {
  const question = { instrument: view.instrument, date: day, version: store.version };
  const hasMinutes = range.hasMinutes(day);
  const [{ vwaps }, result] = await Promise.all([
    get(url('vwap', question), signal),
    hasMinutes ? intervalResult({ ...question, from: view.start, to: view.end }, signal) : [],
  ]);
  byId('day-date').textContent = format.date(day);
  // An archived day keeps the cut-offs that it was computed with, which may not be the version's.
  const cutoffs = [...new Set([...store.cutoffs, ...vwaps.map(cutoffOf)])].sort();
  byId('cutoffs').replaceChildren(...cutoffs.map(at => cutoffRow(at, vwaps)));
  byId('interval-result').replaceChildren(...result);
  for (const field of form.elements) {
    if (field !== document.activeElement) field.value = view[field.name];
  }
  byId('minutes').hidden = !hasMinutes;
  byId('no-minutes').hidden = hasMinutes;
  byId('no-minutes').textContent = store.minutesFrom
    ? `This day’s minute bars are no longer kept. Days from ${format.date(store.minutesFrom)} on have them.`
    : 'This version keeps no minute bars.';
  byId('open-day').hidden = range.count === 1 && range.bar === '1m' && !range.hasTimes;
  byId('open-day').onclick = () => {
    openDay(day);
    byId('chart').focus();
  };
}

export function listenToInterval() {
  form.addEventListener('change', ({ target }) => target.value && go({ [target.name]: target.value }, { small: true }));
}
