// Reading a spec, whose scalars are all the text that its writer typed.

import { Ratio, parseNumber } from "./numbers.js";

/** The spec's JSON, with a Map for each `{map: [[key, value], ...]}`. */
export function withMaps(json) {
  if (Array.isArray(json)) return json.map(withMaps);
  if (json?.map) return new Map(json.map.map(([key, value]) => [key, withMaps(value)]));
  return json;
}

/** A number as a spec may write it, which includes 0xFF and 10_000; or null if it is none. */
export function specNumber(text) {
  const plain = text.trim().replace(/(?<=[\da-f])_(?=[\da-f])/gi, "");
  return /^(0x[\da-f]+|0b[01]+|0o[0-7]+)$/i.test(plain) ? new Ratio(plain) : parseNumber(plain);
}

export function specInteger(text) {
  return Number(specNumber(text).top);
}

/** A `none` comes as null, or not at all. The text "none" was in quotes, and is a name. */
export function isNone(node) {
  return node === undefined || node === null;
}

/** A mapping of a spec. Each reader gives undefined for a key that is not there. */
export class Section {
  constructor(map) {
    this.map = map instanceof Map ? map : new Map();
  }

  has(key) {
    return !isNone(this.map.get(key));
  }

  /** The value as it stands: text, a list or a Map. */
  get(key) {
    return this.map.get(key) ?? undefined;
  }

  keys() {
    return [...this.map.keys()].filter((key) => this.has(key));
  }

  /** The mapping under this key, which is empty if there is none. */
  section(key) {
    return new Section(this.get(key));
  }

  choice(key) {
    return this.get(key)?.toLowerCase();
  }

  choices(key) {
    return this.list(key)?.map((text) => text.toLowerCase());
  }

  number(key) {
    return this.has(key) ? specNumber(this.get(key)) : undefined;
  }

  integer(key) {
    return this.has(key) ? specInteger(this.get(key)) : undefined;
  }

  integers(key) {
    return this.list(key)?.map(specInteger);
  }

  /** A list, for which a single value may stand. */
  list(key) {
    return this.has(key) ? [this.get(key)].flat() : undefined;
  }

  rounding(key) {
    if (!this.has(key)) return undefined;
    const rounding = this.section(key);
    const [places, digits] = [rounding.integer("places"), rounding.integer("digits")];
    return { mode: rounding.choice("mode"), places, digits };
  }
}
