// The controls above the chart, and the moves that they share with the chart's keys.

import { byId } from './dom.js';
import { dateOf } from './format.js';
import { currentView, go, goBetween, goToRange } from './view.js';

const form = byId('controls');
let shown = null;

export function move(direction, day = currentView().day) {
  const dates = shown.after(direction, day);
  if (dates) goBetween(...dates);
}

/** A day that has lost its minutes is only chosen, and its card says why. */
export function openDay(time) {
  const day = dateOf(time);
  if (shown.hasMinutes(day)) {
    goBetween(day, day);
  } else {
    go({ day }, { small: true });
  }
}

export function showControls(view, range) {
  shown = range;
  for (const name of ['bar', 'average', 'short', 'long']) {
    const field = form.elements[name];
    if (field !== document.activeElement || field.tagName === 'SELECT') field.value = view[name];
  }
  for (const each of byId('ranges').children) each.ariaPressed = each.value === range.preset;
  for (const each of byId('moves').children) each.ariaDisabled = !range.after(each.value, view.day);
}

export function listenToControls() {
  byId('ranges').addEventListener('click', event => event.target.value && goToRange(event.target.value));
  byId('moves').addEventListener('click', event => event.target.value && move(event.target.value));
  form.addEventListener('change', ({ target }) => target.reportValidity() && go({ [target.name]: target.value }));
  form.addEventListener('submit', event => event.preventDefault());
}
