// Making elements. Text only ever becomes a text node, so none can be read as markup.

export const byId = (id) => document.getElementById(id);

const SVG = document.querySelector("svg").namespaceURI;

/** An element. Attributes and children that are false, null or undefined are left out. */
export function element(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

export function shape(name, attributes = {}, ...children) {
  return filled(document.createElementNS(SVG, name), attributes, children);
}

function filled(node, attributes, children) {
  const isGiven = (value) => value !== false && value != null;
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity).filter(isGiven)) node.append(child);
  return node;
}

export const definition = ([term, text]) => [element("dt", {}, term), element("dd", {}, text)];

/** Replaces all that an element holds. */
export function fill(node, ...children) {
  node.replaceChildren();
  return filled(node, {}, children);
}

/** Sets a live region's text. The same text is not set again, as it would be read out again. */
export function say(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Shows what is wrong with a control beside it, or with "" that nothing is. */
export function showError(control, message) {
  say(byId(`${control.id}-error`), message);
  control.setAttribute("aria-invalid", Boolean(message));
}

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name such as server_seed, as words. */
export const inWords = (name) => (name === "rtp" ? "RTP" : capitalised(name.replaceAll("_", " ")));

/** A count, with commas between its thousands. */
export const inDigits = (count) => count.toLocaleString("en");

/** A message of the engine's as a sentence. */
export function asSentence(message) {
  const text = message.replace(/^[a-z_]+(?= )/, inWords);
  return text.endsWith(".") ? text : `${text}.`;
}
