// A declared game's `pay.table`: finding the row of a bet, and the cell of a result.

import { placeAmong } from "./candidates.js";
import { Rejection } from "./inputs.js";
import { tally } from "./lists.js";
import { MEASURES } from "./measures.js";
import { isNone, specNumber } from "./spec.js";

/** A whole number as a spec writes it, as a BigInt. */
function parseCount(text) {
  return specNumber(text)?.top;
}

export class Paytable {
  /** `sizeField` names the list, such as `picks`, whose length also chooses a row. */
  constructor(pay, fields, candidates, sizeField) {
    this.table = pay.get("table");
    this.candidates = candidates;
    const usual = [...fields.map((field) => field.name), ...(sizeField ? [sizeField] : [])];
    const names = pay.choices("by") ?? usual;
    this.levels = names.map((name) => fields.find((field) => field.name === name) ?? name);
  }

  row(values, size) {
    let node = this.table;
    for (const level of this.levels) {
      const isSize = typeof level === "string";
      const ofSize = () => [...node].find(([key]) => parseCount(key) === BigInt(size))?.[1];
      node = isSize ? ofSize() : level.entry(node, values.get(level));
      if (isNone(node)) throw new Rejection(level.name ?? level, "the paytable does not offer this bet");
    }
    return node;
  }

  /**
   * The text of a row's cell for one result. A list is in the order of `results()`. `isValue`
   * says that the result is written as the outcome's values are, and is not a count or a pattern.
   */
  cell(row, result, results, isValue) {
    if (Array.isArray(row)) return row[Math.min(placeAmong(results(), result), row.length - 1)];
    return firstCovering(row, (key) => this.covers(key, result, isValue));
  }

  covers(key, result, isValue) {
    const parse = (text) => (isValue ? this.candidates.parseValue(text) : parseCount(text));
    if (typeof result === "string") return (isValue ? parse(key) : key) === result;
    const [low, high = low] = key.split("-").map((end) => parse(end.trim()));
    return low <= result && result <= high;
  }

  /** The text of a row's cell for a whole list or set, where each key is a condition. */
  conditionCell(row, values, isSet) {
    return firstCovering(row, (key) => {
      const words = key.trim().split(/\s+/);
      const wanted = words.map((word) => (word === "*" ? word : this.candidates.parseValue(word)));
      if (words.length === values.length && !wanted.includes(undefined)) {
        if (!isSet) return wanted.every((value, at) => value === "*" || value === values[at]);
        const shown = tally(values);
        return [...tally(wanted)].every(([value, count]) => value === "*" || count <= shown.get(value));
      }
      const measure = words[0].toLowerCase();
      return this.covers(words.slice(1).join(""), MEASURES[measure](values), isValueMeasure(measure));
    });
  }
}

export function isValueMeasure(measure) {
  return measure !== "pattern" && measure !== "run";
}

function firstCovering(row, covers) {
  const isElse = (key) => key.toLowerCase() === "else";
  const keys = [...row.keys()];
  return row.get(keys.find((key) => !isElse(key) && covers(key)) ?? keys.find(isElse));
}
