// What a declared draw picks among, and the values that it shows: `draw.below` and `outcome`.
// A value is a label's name, or a BigInt that counts units of the last decimal place.

import { Formula, formulaAt, withVariables } from "./formulas.js";
import { choiceType, decimalType } from "./inputs.js";
import { ascending, countUp, distinct, folded } from "./lists.js";
import { Ratio, ZERO, fixedPoint, tenTo } from "./numbers.js";
import { specNumber } from "./spec.js";

/** One step's candidates, whose values run up from `lowest`. */
export class RangePool {
  constructor(lowest, size) {
    Object.assign(this, { lowest, size, highest: lowest + BigInt(size - 1) });
  }

  valueAt(index) {
    return this.lowest + BigInt(index);
  }

  /** How many of the candidates have this value. */
  weightOf(value) {
    return Number(value >= this.lowest && value <= this.highest);
  }

  /** How many of them have this value or a lower one. */
  weightUpTo(value) {
    return Math.max(0, Math.min(this.size, Number(value - this.lowest) + 1));
  }

  values() {
    return countUp(this.size).map((index) => this.valueAt(index));
  }
}

/** One step's candidates, as labels that each stand for so many in a row. */
class LabelPool {
  /** With a `size`, only the first so many candidates take part. */
  constructor(labels, weights, copies, size) {
    Object.assign(this, { labels, weights, totals: new Map() });
    this.deckSize = weights.reduce((sum, weight) => sum + weight);
    this.size = size ?? this.deckSize * copies;
    const wholeDecks = Math.floor(this.size / this.deckSize);
    let rest = this.size % this.deckSize;
    labels.forEach((label, at) => {
      const inLastDeck = Math.min(rest, weights[at]);
      rest -= inLastDeck;
      this.totals.set(label, this.weightOf(label) + weights[at] * wholeDecks + inLastDeck);
    });
  }

  valueAt(index) {
    let rest = index % this.deckSize;
    return this.labels.find((_, at) => (rest -= this.weights[at]) < 0);
  }

  weightOf(value) {
    return this.totals.get(value) ?? 0;
  }

  weightUpTo(value) {
    return [...this.totals].reduce(
      (sum, [label, weight]) => sum + (label <= value ? weight : 0),
      0,
    );
  }

  values() {
    return [...this.totals.keys()].filter((label) => this.weightOf(label) > 0);
  }
}

/** By each other spelling, the label that it stands for; both folded. */
export function spellingsOf(outcome) {
  const spellings = outcome.section("spellings");
  const pairs = (label) => spellings.list(label).map((other) => [other, label].map(folded));
  return new Map(spellings.keys().flatMap(pairs));
}

function leavesOf(node) {
  if (node === undefined) return [];
  return typeof node === "string" ? [node] : [...node.values()].flatMap(leavesOf);
}

export class Candidates {
  constructor(spec, fields) {
    const [draw, outcome] = [spec.section("draw"), spec.section("outcome")];
    [this.below, this.labels] = [draw.get("below"), outcome.get("labels")];
    this.weights = outcome.get("weights");
    this.copies = formulaAt(outcome, "copies", false, "1");
    [this.count, this.rows] = [formulaAt(draw, "count"), formulaAt(draw, "rows")];
    this.decimals = outcome.integer("decimals") ?? 0;
    this.unit = tenTo(-this.decimals);
    this.first = (outcome.number("first") ?? ZERO).over(this.unit).floor();
    this.spellings = spellingsOf(outcome);
    this.areNumbers = leavesOf(this.labels).every((label) => /^(0|[1-9]\d{0,11})$/.test(label));
    this.names = new Map(leavesOf(this.labels).map((name) => [folded(name), name]));

    const catalogue = [this.labels, this.weights].find((node) => node instanceof Map);
    const isKeyedBy = (field) =>
      field.values.every((value) => field.entry(catalogue, value) !== undefined);
    const by = outcome.choice("by");
    this.by = catalogue && fields.find((field) => (by ? field.name === by : isKeyedBy(field)));

    const texts = distinct([this.below, this.weights].flatMap(leavesOf));
    this.formulas = new Map(texts.map((text) => [text, new Formula(text)]));
    const formulas = [this.count, this.rows, this.copies, ...this.formulas.values()];
    /** The fields that belong to the round. */
    this.fields = fields.filter((field) => field === this.by || field.isUsedBy(formulas));
    this.variesByStep =
      formulas.some((formula) => formula?.names.has("step")) &&
      !fields.some((field) => field.gives("step"));
  }

  /** Under these choices: `pools`, one for each step of a row, and `rows` if there are any. */
  shape({ values, variables }) {
    const chosen = (node) =>
      node instanceof Map ? this.by.entry(node, values.get(this.by)) : node;
    // A list that holds just one list serves every step, as that list would.
    const [labels, weights] = [this.labels, this.weights]
      .map(chosen)
      .map((node) => (node?.length === 1 ? node.flat() : node));
    const reels = [labels, weights].find((node) => Array.isArray(node?.[0]));
    const listed = Array.isArray(this.below) ? this.below : reels;
    const whole = (formula, known = variables) => Number(formula.at(known).floor());
    const poolAt = (step) => {
      const known = this.variesByStep ? withVariables(variables, { step }) : variables;
      const size = (text) => whole(this.formulas.get(text), known);
      const ofReel = (node) => (Array.isArray(node?.[0]) ? node[step] : node);
      const below = this.below && size(Array.isArray(this.below) ? this.below[step] : this.below);
      if (!labels) return new RangePool(this.first, below);
      const sizes = ofReel(weights)?.map(size) ?? ofReel(labels).map(() => 1);
      return new LabelPool(
        ofReel(labels).map((text) => this.parseValue(text)),
        sizes,
        whole(this.copies),
        below,
      );
    };
    const count = this.count ? whole(this.count) : (listed?.length ?? 1);
    const varies = listed || this.variesByStep;
    const pools = varies ? countUp(count).map(poolAt) : Array(count).fill(poolAt(0));
    return { pools, rows: this.rows && whole(this.rows) };
  }

  /** The value that a spec writes thus, or undefined if it is none. */
  parseValue(text) {
    if (!this.areNumbers) return this.names.get(folded(text));
    const units = specNumber(text)?.over(this.unit);
    return units?.isWhole() ? units.top : undefined;
  }

  number(value) {
    return new Ratio(value).times(this.unit);
  }

  /** A value, or lists of them, as the protocol spells it. */
  output(value) {
    if (Array.isArray(value)) return value.map((each) => this.output(each));
    if (!this.areNumbers) return value;
    const isCount = this.decimals === 0 && Number.isSafeInteger(Number(value));
    return isCount ? Number(value) : fixedPoint(value, this.decimals);
  }

  /** The type of an input that is one of these values: a list, or a RangePool. */
  typeOf(values) {
    if (Array.isArray(values)) {
      return choiceType(this.areNumbers ? [...values].sort(ascending) : values, this.spellings);
    }
    const type = decimalType(this.number(values.lowest), this.number(values.highest), this.unit);
    const form = { ...type.form, kind: this.decimals ? "decimal" : "integer" };
    const parse = (given, name) => type.parse(given, name).over(this.unit).top;
    return { form, first: values.lowest, parse };
  }
}

/** The values that any of these pools can show, as a list or a RangePool. */
export function valuesOfPools(pools) {
  if (pools[0] instanceof RangePool) return pools.reduce((a, b) => (b.size > a.size ? b : a));
  return distinct(distinct(pools).flatMap((pool) => pool.values()));
}

export function rangeBetween(lowest, highest) {
  return new RangePool(lowest, Number(highest - lowest) + 1);
}

// These three take values as a list or as a RangePool.

export function listOfValues(values) {
  return Array.isArray(values) ? values : values.values();
}

export function countOfValues(values) {
  return Array.isArray(values) ? values.length : values.size;
}

/** The value's place in the order, or -1. */
export function placeAmong(values, value) {
  if (Array.isArray(values)) return values.indexOf(value);
  return values.weightOf(value) ? Number(value - values.lowest) : -1;
}
