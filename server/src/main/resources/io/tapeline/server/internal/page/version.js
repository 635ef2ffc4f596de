// Which version is shown and how old it is. It watches for a swap.

import { get, url } from './api.js';
import { button, byId, element } from './dom.js';
import * as format from './format.js';
import { currentView, go } from './view.js';

const POLL_MILLIS = 5000;
const badge = byId('version');
const age = element('time');
let shown = null;

/** The facts of the version that the view asks for, with its first instrument. Null while nothing is published. */
export async function loadStore(signal) {
  try {
    return await get(url('instruments', { limit: 1, version: currentView().version }), signal);
  } catch (failure) {
    if (failure.status === 404 && !failure.parameter) return null;
    throw failure;
  }
}

export function showVersion(store) {
  shown = store;
  badge.hidden = !store;
  if (!store) return;
  const isHeld = Boolean(currentView().version);
  Object.assign(age, { dateTime: store.fetched, title: store.fetched, textContent: format.age(store.fetched) });
  badge.classList.toggle('held', isHeld);
  badge.replaceChildren(element('strong', {}, `Version ${store.version}`), ' · ', age);
  if (isHeld) badge.append(button(() => go({ version: '' }), 'Show served'));
}

/** Calls back when another version is served, and when the server is lost or comes back. */
export function watchVersion(onChange) {
  let wasLost = false;
  const look = async () => {
    if (document.hidden) return;
    if (shown) age.textContent = format.age(shown.fetched);
    const store = await loadStore().catch(() => undefined);
    const isLost = store === undefined;
    if (isLost !== wasLost || (!isLost && store?.fetched !== shown?.fetched)) onChange();
    wasLost = isLost;
  };
  setInterval(look, POLL_MILLIS);
  document.addEventListener('visibilitychange', look);
}
