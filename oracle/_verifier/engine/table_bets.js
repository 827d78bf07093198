// `pay.kind: table`: a measure of the outcome chooses the cell that pays.

import { countMatches, differentValuesType, guessesType, listedOutcomes, sizesOf } from "./bets.js";
import { RangePool, countOfValues, placeAmong, valuesOfPools } from "./candidates.js";
import { withVariables } from "./formulas.js";
import { Rejection } from "./inputs.js";
import { MEASURES, isValueMeasure, possibleResults } from "./measures.js";
import { Money } from "./money.js";
import { Paytable } from "./paytables.js";
import { specNumber } from "./spec.js";

function impossibleOutcome() {
  return new Rejection("outcome", "no round has this outcome");
}

export class TableBets {
  constructor(spec, game) {
    Object.assign(this, { game, pay: spec.section("pay"), money: new Money(spec, "cell") });
    this.measure = this.pay.choice("of") ?? "outcome";
    this.field = this.pay.choice("field") ?? { hits: "picks", matches: "calls" }[this.measure];
    const sizeField = this.pay.has("sizes") ? this.field : undefined;
    this.table = new Paytable(this.pay, game.fields, game.candidates, sizeField);
  }

  read(input, { values, variables, shape }) {
    const { kind, isList, candidates } = this.game;
    let chosen;
    if (this.measure === "hits") {
      const shown = isList ? valuesOfPools(shape.pools) : possibleResults(kind, shape);
      const sizes = sizesOf(this.pay, countOfValues(shown));
      chosen = input.take(this.field, differentValuesType(candidates, shown, sizes));
    } else if (this.measure === "matches") {
      const places = shape.rows ?? shape.pools.length;
      const sizes = sizesOf(this.pay, places, [places]);
      chosen = input.take(this.field, guessesType(candidates, shape, sizes));
    }
    const counted = chosen ? { [this.field]: chosen.length } : {};
    return { values, shape, chosen, variables: withVariables(variables, counted) };
  }

  settle(bet, outcome, log) {
    const text = this.cell(this.table.row(bet.values, bet.chosen?.length), bet, outcome, log);
    if (text === undefined) throw impossibleOutcome();
    const cell = specNumber(text);
    log("paytable", `the cell is ${cell}`);
    return this.money.ofCell(cell, bet.variables, log);
  }

  cell(row, { shape, chosen }, outcome, log) {
    const { kind, isList, candidates } = this.game;
    if (!isList && placeAmong(possibleResults(kind, shape), outcome) < 0) throw impossibleOutcome();
    if (chosen) {
      const hits = () => [outcome].flat().filter((value) => chosen.includes(value)).length;
      const count = this.measure === "hits" ? hits() : countMatches(chosen, outcome);
      log(this.measure, String(count));
      return this.table.cell(row, BigInt(count), () => new RangePool(0n, count + 1), false);
    }
    if (this.measure === "outcome") {
      if (Array.isArray(outcome)) return this.table.wholeCell(row, outcome, kind === "set", shape);
      return this.table.cell(row, outcome, () => listedOutcomes(kind, shape), true);
    }
    const [result, isValue] = [MEASURES[this.measure](outcome), isValueMeasure(this.measure)];
    log(this.measure, String(isValue ? candidates.output(result) : result));
    const results = () => possibleResults(this.measure, shape);
    // A set does not say which step gave each value, so its values may not go together.
    const isUnsure = kind === "set" && shape.pools[0] !== shape.pools.at(-1);
    if (isUnsure && placeAmong(results(), result) < 0) throw impossibleOutcome();
    return this.table.cell(row, result, results, isValue);
  }
}
