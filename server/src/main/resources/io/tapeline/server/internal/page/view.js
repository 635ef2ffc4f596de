// What the page shows. The URL is the only place where that is kept, so links, reloading and Back all work.

const DEFAULTS = {
  instrument: '',
  range: '1y', // ends with the newest day, and gives way to from and to
  from: '',
  to: '',
  bar: 'auto',
  average: 'sma',
  short: '20',
  long: '200',
  day: '', // whose VWAPs are listed; by default the last that is drawn
  start: '10:00',
  end: '11:30',
  warmup: 'all',
  version: '',
};

export function currentView() {
  const given = new URLSearchParams(location.search);
  return Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, given.get(name) || usual]));
}

const queryOf = view => String(new URLSearchParams(Object.entries(view).filter(([name, value]) => value && value !== DEFAULTS[name])));

/** Changes the view. A small change takes the place of the present entry in the browser's history. */
export function go(changes, { small = false } = {}) {
  const query = queryOf({ ...currentView(), ...changes });
  if (query !== queryOf(currentView())) {
    history[small ? 'replaceState' : 'pushState'](null, '', `?${query}`);
    dispatchEvent(new Event('viewchange'));
  }
}

export const goBetween = (from, to) => go({ from, to, range: '', bar: '', day: '' });

export const goToRange = range => go({ range, from: '', to: '', bar: '', day: '' });

export function onViewChange(listener) {
  addEventListener('popstate', listener);
  addEventListener('viewchange', listener);
}
