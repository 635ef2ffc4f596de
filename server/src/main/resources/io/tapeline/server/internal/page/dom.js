// The only way in which this page makes elements. Strings become text nodes, so a name from a file stays text.

export const byId = id => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (onclick, ...children) => element('button', { type: 'button', onclick }, ...children);

export const quiet = text => element('span', { className: 'quiet' }, text);

/** A colour of the present theme, by its name in page.css. */
export const colour = name => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
