// Loads what the view asks for, all from one version, and hands it to the parts of the page.

import { barsUrl, get } from './api.js';
import { chart } from './chart.js';
import { listenToControls, showControls } from './controls.js';
import { showCrossings } from './crossings.js';
import { listenToInterval, showDay } from './day.js';
import { byId } from './dom.js';
import { dateOf } from './format.js';
import { listenToGestures } from './gestures.js';
import { showName, showPeriod } from './heading.js';
import { showFailure, showNoBars, showWarmUp } from './notices.js';
import { Range } from './range.js';
import { followCursor } from './readout.js';
import { listenToSearch } from './search.js';
import { loadStore, showVersion, watchVersion } from './version.js';
import { currentView, go, onViewChange } from './view.js';

let loading = null;
let drawn = '';

function barsQuestion({ view, store, range }) {
  const [short, long] = [view.short, view.long].map(bars => `${view.average}:${Number(bars)}`);
  const columns = { short: short.replace(':', '_'), long: long.replace(':', '_'), rsi: 'rsi_14' };
  const fields = ['instrument,time,open,high,low,close,volume,notional,vwap,day_vwap,count', ...Object.values(columns), 'signal'];
  const { from, to, bar } = range;
  const studies = { indicator: 'rsi:14', cross: `${short},${long}`, warmup: view.warmup };
  return { columns, address: barsUrl(view.instrument, { from, to, bar, ...studies, fields, version: store.version }) };
}

/** Tells whether there is a chart. One that is already drawn is left alone, with its cursor. */
async function showBars(state, signal) {
  const { columns, address } = barsQuestion(state);
  const identity = `${address} ${state.store.fetched}`;
  if (identity === drawn) return true;
  const answer = await get(address, signal).catch(failure => {
    if (!failure.status) throw failure;
    return { failure, bars: [] };
  });
  const hasBars = answer.bars.length > 0;
  drawn = hasBars ? identity : '';
  showName(state.view.instrument);
  byId('workspace').hidden = false;
  for (const id of ['drawing', 'download', 'cards']) byId(id).hidden = !hasBars;
  if (answer.failure) {
    showFailure('notices', answer.failure);
  } else if (!hasBars) {
    showNoBars();
  } else {
    const scene = { bars: answer.bars, columns, intraday: answer.bar !== '1d' };
    Object.assign(byId('download'), { href: `${address}&format=csv`, download: `${answer.instrument}-${answer.bar}.csv` });
    showPeriod(answer);
    showWarmUp(answer, state.store.minutesFrom);
    showCrossings(scene);
    chart.draw(scene);
  }
  return hasBars;
}

async function show(signal) {
  const view = currentView();
  const store = await loadStore(signal);
  showVersion(store);
  byId('empty').hidden = store?.instruments.length > 0;
  if (!byId('empty').hidden) {
    byId('workspace').hidden = true;
  } else if (!view.instrument) {
    go({ instrument: store.instruments[0].instrument }, { small: true });
  } else {
    const calendar = await get(barsUrl(view.instrument, { fields: 'time', version: store.version }), signal);
    const range = new Range(view, calendar.bars.map(bar => dateOf(bar.time)), store.minutesFrom);
    showControls(view, range);
    if (await showBars({ view, store, range }, signal)) {
      const day = range.days.includes(view.day) ? view.day : '';
      byId('workspace').hidden = false;
      chart.highlight(day);
      await showDay(day || dateOf(chart.scene.bars.at(-1).time), { view, store, range }, signal);
    }
  }
}

async function refresh() {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  byId('main').ariaBusy = true;
  const failure = await show(signal).catch(caught => caught);
  if (signal.aborted) return;
  showFailure('problem', failure);
  // Old numbers must not stand under a URL that names other ones.
  if (failure) byId('workspace').hidden = true;
  byId('main').ariaBusy = false;
}

followCursor();
listenToControls();
listenToGestures();
listenToInterval();
listenToSearch();
onViewChange(refresh);
watchVersion(refresh);
refresh();
