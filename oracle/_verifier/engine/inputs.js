// Reading an input's fields. The code that reads a field also describes it, so a form asks for
// just what the rules will read.

import { anyOf, distinct, folded } from "./lists.js";
import { ZERO, parseNumber } from "./numbers.js";

const LONGEST_SEED = 10_000;
const LONGEST_NUMBER = 4_000;

/** Bad input. `field` names the input at fault, or is null if no one input is. */
export class Rejection extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

export function mustBe(name, wanted, given) {
  const text = JSON.stringify(given) ?? String(given);
  const shown = text.length > 70 ? `${text.slice(0, 70)}...` : text;
  return new Rejection(name, `${name} must be ${wanted}, not ${shown}`);
}

// A field's type has `parse(given, name)`, the `form` that describes it, and a `first` value.

export const TEXT = {
  form: { kind: "text" },
  first: "",
  parse(given, name) {
    if (typeof given !== "string" || /\p{Surrogate}/u.test(given))
      throw mustBe(name, "text", given);
    if ([...given].length > LONGEST_SEED) throw mustBe(name, "at most 10,000 characters", given);
    return given;
  },
};

/** Hex of so many digits, or else of any whole number of bytes. */
export function hexType(digits) {
  const wanted = digits ? `${digits} hex digits` : "hex, with an even number of digits";
  const parse = (given, name) => {
    const isHex = /^([\da-f]{2})+$/i.test(TEXT.parse(given, name));
    if (!isHex || (digits && given.length !== digits)) throw mustBe(name, wanted, given);
    return given;
  };
  return { form: { kind: "hex" }, first: "", parse };
}

export function givenNumber(given, name) {
  const isShort =
    ["string", "number"].includes(typeof given) && `${given}`.length <= LONGEST_NUMBER;
  const number = isShort ? parseNumber(String(given)) : null;
  if (number) return number;
  const hint = /^[\d.]+,[\d,.]+$/.test(given) ? " with a decimal point and no commas" : "";
  throw mustBe(name, `a number${hint}`, given);
}

/** A Ratio from `min`, up to any `max`, in any `step`. */
export function decimalType(min, max, step) {
  const range = max ? `from ${min} to ${max}` : `at least ${min}`;
  const parse = (given, name) => {
    const number = givenNumber(given, name);
    const isOffGrid = step && !number.minus(min).over(step).isWhole();
    if (number.isBelow(min) || max?.isBelow(number) || isOffGrid) {
      throw mustBe(name, step ? `${range} in steps of ${step}` : range, given);
    }
    return number;
  };
  const form = { kind: "decimal", min: String(min), max: max?.toString(), step: step?.toString() };
  return { form, first: min, parse };
}

export const AMOUNT = decimalType(ZERO);

export function integerType(min, max) {
  const parse = (given, name) => {
    const number = givenNumber(given, name);
    if (!number.isWhole() || number.top < min || number.top > max) {
      throw mustBe(name, `a whole number from ${min} to ${max}`, given);
    }
    return Number(number.top);
  };
  return { form: { kind: "integer", min: String(min), max: String(max) }, first: min, parse };
}

/** A nonce or a cursor: a BigInt below 2⁶⁴, which is written in digits. */
export function counterType(min) {
  const max = 2n ** 64n - 1n;
  const parse = (given, name) => {
    const isExact = typeof given === "string" || Number.isSafeInteger(given);
    const counter = isExact && /^\s*-?\d+\s*$/.test(given) ? givenNumber(given, name).top : -1n;
    if (counter >= min && counter <= max) return counter;
    throw mustBe(name, `a whole number in digits, from ${min} to ${max}`, given);
  };
  return { form: { kind: "integer", min: String(min), max: String(max) }, first: min, parse };
}

/** One of some names, in any letter case, or of some whole numbers. */
export function choiceType(choices, spellings = new Map()) {
  const byText = new Map(choices.map((choice) => [folded(String(choice)), choice]));
  const parse = (given, name) => {
    let text = typeof given === "object" ? "" : folded(String(given));
    if (typeof choices[0] !== "string") text = String(givenNumber(given, name));
    const choice = byText.get(spellings.get(text) ?? text);
    if (choice === undefined) throw mustBe(name, anyOf(choices), given);
    return choice;
  };
  return { form: { kind: "choice", choices: choices.map(String) }, first: choices[0], parse };
}

export const BOOLEAN = {
  form: { kind: "boolean" },
  first: false,
  parse(given, name) {
    const text = typeof given === "object" ? "" : String(given).trim();
    if (!/^(true|yes|false|no)$/i.test(text)) throw mustBe(name, "true or false", given);
    return /^(true|yes)$/i.test(text);
  },
};

/** Any value, which is left for the rules to read if they reach it. */
export const UNREAD = { form: {}, parse: (given) => given };

/** A list with one of these `sizes`: a list of them, or `{min, max}`. */
export function listType(item, sizes, { areDistinct = false } = {}) {
  const isRange = !Array.isArray(sizes);
  const fits = (size) => (isRange ? size >= sizes.min && size <= sizes.max : sizes.includes(size));
  const parse = (given, name) => {
    if (!Array.isArray(given) || !fits(given.length)) {
      const wanted = isRange ? distinct([sizes.min, sizes.max]).join(" to ") : anyOf(sizes);
      throw mustBe(name, `a list of ${wanted}`, given);
    }
    const items = given.map((each, place) => item.parse(each, name, place));
    if (areDistinct && distinct(items).length < items.length) {
      throw mustBe(name, "all different", given);
    }
    return items;
  };
  return { form: { ...item.form, kind: "list" }, first: [], parse };
}

/** An operation's input, as the protocol spells it. */
export class Input {
  constructor(values) {
    this.values = new Map(Object.entries(values ?? {}).filter(([, value]) => value !== null));
    this.taken = new Set();
  }

  /** A field's value. With a `default`, or if it is `optional`, it may be left out. */
  take(name, type, options = {}) {
    this.taken.add(name);
    const given = this.given(name, type, options) ?? options.default;
    if (given !== undefined) return type.parse(given, name);
    if (!options.optional) throw new Rejection(name, `${name} is needed`);
    return undefined;
  }

  given(name) {
    return this.values.get(name);
  }

  rejectUntaken() {
    const extra = [...this.values.keys()].find((name) => !this.taken.has(name));
    if (extra !== undefined) throw new Rejection(extra, `there is no input named ${extra}`);
  }
}

/** What a player typed, in which a list is joined by commas and a blank is left out. */
export class TypedInput extends Input {
  given(name, type, options = {}) {
    const given = super.given(name);
    if (typeof given !== "string") return given;
    if (type === TEXT) return given === "" && options.default !== undefined ? undefined : given;
    if (given.trim() === "") return undefined;
    if (type.form.kind !== "list") return type.form.kind === "hex" ? given : given.trim();
    const items = given.split(given.includes(",") ? "," : /\s+/).map((item) => item.trim());
    return items.filter((item) => item !== "");
  }
}

/** A form being filled in. It notes each field that is read, and bears with bad values. */
export class FormInput extends TypedInput {
  fields = [];
  part = "seed";

  take(name, type, options = {}) {
    const optional = options.optional ?? options.default !== undefined;
    const field = { name, part: this.part, ...type.form, optional };
    if (options.default !== undefined) field.default = String(options.default);
    this.fields.push(field);
    if (this.given(name, type, options) !== undefined) this.lastPartGiven = this.part;
    try {
      return super.take(name, type, options);
    } catch (error) {
      if (error instanceof Rejection) return type.first;
      throw error;
    }
  }
}
