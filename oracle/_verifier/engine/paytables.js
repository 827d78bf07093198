// A declared game's `pay.table`: finding the row of a bet, and the cell of a result.

import { placeAmong } from "./candidates.js";
import { Rejection } from "./inputs.js";
import { ascending, folded, tally } from "./lists.js";
import { MEASURES, isValueMeasure, possibleLists } from "./measures.js";
import { isNone, specNumber } from "./spec.js";

const PLAIN_DECIMAL = /^\d+(\.\d+)?$/;

export function notOffered(field) {
  return new Rejection(field, "the paytable does not offer this bet");
}

export class Paytable {
  /** `sizeField` names the list, such as `picks`, whose length also chooses a row. */
  constructor(pay, fields, candidates, sizeField) {
    this.table = pay.get("table");
    this.candidates = candidates;
    const usual = [...fields.map((field) => field.name), ...(sizeField ? [sizeField] : [])];
    const names = pay.choices("by") ?? usual;
    this.levels = names.map((name) => ({ name, field: fields.find((each) => each.name === name) }));
  }

  row(values, size) {
    let node = this.table;
    for (const { name, field } of this.levels) {
      const ofSize = () => [...node].find(([key]) => Number(key) === size)?.[1];
      node = field ? field.entry(node, values.get(field)) : ofSize();
      if (isNone(node)) throw notOffered(name);
    }
    return node;
  }

  /**
   * The text of a row's cell for one result. A list is in the order of `results()`. `isValue`
   * says that the result is written as the outcome's values are, and is not a count or a pattern.
   */
  cell(row, result, results, isValue) {
    if (Array.isArray(row)) return row[Math.min(placeAmong(results(), result), row.length - 1)];
    // A `none` withholds only the result that its key names, and no range.
    return firstCovering(row, (key) => this.covers(key, result, isValue, !isNone(row.get(key))));
  }

  covers(key, result, isValue, mayBeRange = true) {
    const text = String(isValue ? this.candidates.output(result) : result);
    if (folded(key) === folded(text)) return true;
    const ends = key.split(/-|\.\.|to/i).map((end) => end.trim());
    const isRange = mayBeRange && ends.length === 2 && !this.candidates.names.has(folded(key));
    if (!isRange || ![...ends, text].every((each) => PLAIN_DECIMAL.test(each))) return false;
    const [low, high, number] = [...ends, text].map(specNumber);
    return !number.isBelow(low) && !high.isBelow(number);
  }

  /** The text of a row's cell for a whole list or set. Each key is then a condition. */
  wholeCell(row, outcome, isSet, shape) {
    const values = isSet ? [...outcome].sort(ascending) : outcome;
    if (Array.isArray(row)) return row[possibleLists(shape, isSet).indexOf(values.join("\n"))];
    const texts = this.candidates.output(values).map((value) => folded(String(value)));
    return firstCovering(row, (key) => {
      if (isNone(row.get(key))) return false;
      if (folded(key) === texts.join(" ")) return true;
      const words = folded(key)
        .split(key.includes(",") ? "," : /\s+/)
        .map((word) => word.trim());
      const isValue = (word) => word === "*" || this.candidates.parseValue(word) !== undefined;
      if (words.length === values.length && words.every(isValue))
        return fitsWords(texts, words, isSet);
      const [measure, ...rest] = words;
      if (!Object.hasOwn(MEASURES, measure)) return false;
      return this.covers(rest.join(""), MEASURES[measure](values), isValueMeasure(measure));
    });
  }
}

function fitsWords(texts, words, isSet) {
  if (!isSet) return words.every((word, at) => word === "*" || word === texts[at]);
  const shown = tally(texts);
  return [...tally(words)].every(([word, count]) => word === "*" || count <= shown.get(word));
}

function firstCovering(row, covers) {
  const isElse = (key) => key.toLowerCase() === "else";
  const keys = [...row.keys()];
  return row.get(keys.find((key) => !isElse(key) && covers(key)) ?? keys.find(isElse));
}
