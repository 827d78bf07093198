// The bets of a declared game: a spec's `pay`. Each kind of bet has `read(input, round)`, which
// gives the bet, and `settle(bet, outcome, log)`, which gives a win or a loss.

import { RangePool, countOfValues, valuesOfPools } from "./candidates.js";
import { chanceOfEnoughCalls, chanceOfEnoughEvents, chanceOfEnoughPicks } from "./chances.js";
import { chanceOfShowing, chanceOfValue, chanceUpTo } from "./chances.js";
import { formulaAt, withVariables } from "./formulas.js";
import { BOOLEAN, Rejection, choiceType, decimalType, integerType, listType } from "./inputs.js";
import { countUp } from "./lists.js";
import { MEASURES, possibleResults } from "./measures.js";
import { Money } from "./money.js";
import { ONE, Ratio, ZERO } from "./numbers.js";
import { Paytable, isValueMeasure } from "./paytables.js";
import { isNone, specNumber } from "./spec.js";

/** How long the bet's list may be: the spec's `sizes` that the round allows, or else `usual`. */
function sizesOf(pay, most, usual) {
  if (!pay.has("sizes")) return usual;
  const range = pay.section("sizes");
  if (!range.has("max")) return pay.integers("sizes").filter((size) => size <= most);
  return { min: range.integer("min") ?? 1, max: Math.min(range.integer("max"), most) };
}

/** The type of a list with a guess for each place of a list, or for each row. */
function guessesType(candidates, shape, sizes) {
  const typeOf = (pools) => candidates.typeOf(valuesOfPools(pools));
  const parse = (given, name, place) =>
    typeOf(shape.rows ? shape.pools : [shape.pools[place]]).parse(given, name);
  return listType({ ...typeOf(shape.pools), parse }, sizes);
}

function differentValuesType(candidates, values, sizes) {
  return listType(candidates.typeOf(values), sizes, { areDistinct: true });
}

function countMatches(guesses, outcome) {
  return guesses.filter((guess, place) => [outcome[place]].flat().includes(guess)).length;
}

/** A bet that a measure of the outcome pays, by a table. */
export class TableBets {
  constructor(spec, game) {
    Object.assign(this, { game, pay: spec.section("pay"), money: new Money(spec, "cell") });
    this.measure = this.pay.choice("of") ?? "outcome";
    this.usualField = { hits: "picks", matches: "calls" }[this.measure];
    this.field = this.pay.choice("field") ?? this.usualField;
    const sizeField = this.pay.has("sizes") ? this.field : undefined;
    this.table = new Paytable(this.pay, game.fields, game.candidates, sizeField);
  }

  read(input, { values, variables, shape }) {
    const { candidates } = this.game;
    let chosen;
    if (this.measure === "hits") {
      const shown = valuesOfPools(shape.pools);
      const sizes = sizesOf(this.pay, countOfValues(shown));
      chosen = input.take(this.field, differentValuesType(candidates, shown, sizes));
    } else if (this.measure === "matches") {
      const places = shape.rows ?? shape.pools.length;
      const sizes = sizesOf(this.pay, places, [places]);
      chosen = input.take(this.field, guessesType(candidates, shape, sizes));
    }
    const counted = chosen ? { [this.field]: chosen.length, [this.usualField]: chosen.length } : {};
    return { values, shape, chosen, variables: withVariables(variables, counted) };
  }

  settle(bet, outcome, log) {
    const cell = specNumber(this.cell(this.table.row(bet.values, bet.chosen?.length), bet, outcome, log));
    log("paytable", `the cell is ${cell}`);
    return this.money.ofCell(cell, bet.variables, log);
  }

  cell(row, { shape, chosen }, outcome, log) {
    const { kind, candidates } = this.game;
    if (chosen) {
      const hits = () => outcome.filter((value) => chosen.includes(value)).length;
      const count = this.measure === "hits" ? hits() : countMatches(chosen, outcome);
      log(this.measure, String(count));
      return this.table.cell(row, BigInt(count), () => new RangePool(0n, count + 1), false);
    }
    if (this.measure === "outcome") {
      if (Array.isArray(outcome)) return this.table.conditionCell(row, outcome, kind === "set");
      return this.table.cell(row, outcome, () => listedOutcomes(kind, shape), true);
    }
    const [result, isValue] = [MEASURES[this.measure](outcome), isValueMeasure(this.measure)];
    log(this.measure, String(isValue ? candidates.output(result) : result));
    return this.table.cell(row, result, () => possibleResults(this.measure, shape), isValue);
  }
}

/** The outcomes that a row of a table lists, which include a label whose weight is 0. */
function listedOutcomes(kind, shape) {
  const labels = kind === "one" && shape.pools[0].totals;
  return labels ? [...labels.keys()] : possibleResults(kind, shape);
}

/** A bet that has one price, which comes from its chance or from a table of fixed prices. */
export class BackedBets {
  constructor(spec, game) {
    Object.assign(this, { game, pay: spec.section("pay"), targets: spec.section("targets") });
    this.backs = this.pay.choice("backs");
    this.field = this.pay.choice("field") ?? (this.backs === "one" ? "pick" : this.backs);
    this.backsHazards = this.pay.choice("drawn") === "hazards";
    this.atLeast = formulaAt(this.pay, "at_least");
    const isFixed = this.pay.choice("kind") === "fixed";
    this.table = isFixed ? new Paytable(this.pay, game.fields, game.candidates) : null;
    this.money = new Money(spec, isFixed ? "cell" : "rtp * fair");
  }

  /**
   * The method that `backs` names gives `wins(outcome)`, `chance()` and the bet's own `numbers`.
   * For fixed prices it gives its `key` among `keys()`, and for `per_pick` its `choices()`.
   */
  read(input, round) {
    const bet = this[this.backs](input, round.shape, round.variables);
    return { ...round, field: this.field, ...bet, variables: withVariables(round.variables, bet.numbers ?? {}) };
  }

  /** What the bet pays if it wins. */
  price(bet, log) {
    if (this.table) {
      const cell = this.table.cell(this.table.row(bet.values), bet.key, bet.keys, this.backs === "one");
      if (isNone(cell)) throw new Rejection(bet.field, "the paytable does not offer this bet");
      return this.money.ofCell(specNumber(cell), bet.variables, log);
    }
    bet.check?.();
    let chance = bet.chance();
    if (chance.isZero() || !chance.isBelow(ONE)) {
      throw new Rejection(bet.field, `this bet would ${chance.isZero() ? "never" : "always"} win`);
    }
    if (this.pay.has("out_of")) {
      chance = chance.times(new Ratio(bet.shape.pools[0].size)).over(this.pay.number("out_of"));
    }
    return this.money.ofChance(chance, bet.choices, bet.variables, log);
  }

  settle(bet, outcome, log) {
    const wins = bet.wins(outcome);
    log("bet", wins ? "it wins" : "it loses");
    const win = this.price(bet, wins ? log : () => {});
    return wins ? win : this.money.loss();
  }

  one(input, shape) {
    const { kind, candidates } = this.game;
    const keys = () => listedOutcomes(kind, shape);
    const key = input.take(this.field, candidates.typeOf(possibleResults(kind, shape)));
    const chance = () => chanceOfValue(kind, shape, key);
    return { key, keys, chosen: [key], chance, wins: (outcome) => outcome === key };
  }

  numbers(input, shape) {
    const { kind, candidates } = this.game;
    const values = possibleResults(kind, shape);
    const most = countOfValues(values) - 1;
    const sizes = sizesOf(this.pay, most, { min: 1, max: most });
    const chosen = input.take(this.field, differentValuesType(candidates, values, sizes));
    const chance = () =>
      chosen.reduce((sum, value) => sum.plus(chanceOfValue(kind, shape, value)), ZERO);
    return { ...this.counted(chosen, sizes), chance, wins: (outcome) => chosen.includes(outcome) };
  }

  /** What a bet on a list has because of the list's length. */
  counted(chosen, sizes) {
    const keys = () =>
      (Array.isArray(sizes) ? sizes : countUp(sizes.max - sizes.min + 1, sizes.min)).map(BigInt);
    const numbers = { [this.backs]: chosen.length, [this.field]: chosen.length };
    return { chosen, key: BigInt(chosen.length), keys, numbers };
  }

  readTarget(input, name, shape) {
    const { kind, candidates } = this.game;
    const [min, max, step] = ["min", "max", "step"].map((key) => this.targets.number(key));
    const [lowest, highest] = endsOf(possibleResults(kind, shape)).map((end) => candidates.number(end));
    return input.take(name, decimalType(min ?? lowest, max ?? highest, step ?? candidates.unit));
  }

  /** A bet that the outcome is, or is not, from `low` to `high`. Either may be null for no end. */
  between(shape, low, high, isInside = true) {
    const upTo = (limit) => chanceUpTo(this.game.kind, shape, limit);
    const chance = () => {
      const inside = (high === null ? ONE : upTo(high)).minus(low === null ? ZERO : upTo(low - 1n));
      return isInside ? inside : ONE.minus(inside);
    };
    const wins = (outcome) => (outcome >= (low ?? outcome) && outcome <= (high ?? outcome)) === isInside;
    return { chance, wins };
  }

  side(input, shape) {
    const side = input.take("side", choiceType(this.pay.choices("sides") ?? ["over", "under"]));
    const target = this.readTarget(input, "target", shape);
    const units = target.over(this.game.candidates.unit);
    const winsTies = [side, "win"].includes(this.pay.choice("ties"));
    const low = winsTies ? units.ceiling() : units.floor() + 1n;
    const high = winsTies ? units.floor() : units.ceiling() - 1n;
    const bet = side === "over" ? this.between(shape, low, null) : this.between(shape, null, high);
    return { ...bet, field: "target", numbers: { target } };
  }

  band(input, shape) {
    const [lower, upper] = ["lower", "upper"].map((name) => this.readTarget(input, name, shape));
    const isOutside = input.take("outside", BOOLEAN, { default: false });
    const [low, end] = [lower, upper].map((each) => each.over(this.game.candidates.unit).ceiling());
    const check = () => {
      if (!lower.isBelow(upper)) throw new Rejection("upper", "upper must be above lower");
    };
    const bet = this.between(shape, low, end - 1n, !isOutside);
    return { ...bet, check, field: "upper", numbers: { lower, upper } };
  }

  steps(input, shape) {
    const most = Number(endsOf(possibleResults(this.game.kind, shape))[1]);
    const steps = input.take(this.field, integerType(1, most));
    const reaching = (step) => this.between(shape, BigInt(step), null).chance();
    const choices = () => countUp(steps).map((step) => {
      const left = shape.pools[0].size - shape.pools[0].weightUpTo(BigInt(step - 1));
      return [reaching(step + 1).over(reaching(step)).times(new Ratio(left)), new Ratio(left)];
    });
    const bet = { key: BigInt(steps), keys: () => new RangePool(1n, most), choices };
    return { ...bet, ...this.between(shape, BigInt(steps), null), numbers: { steps, [this.field]: steps } };
  }

  /** A bet on a list, of which enough must be right. */
  enoughOf(chosen, sizes, variables, countRight, chanceOf) {
    const bet = this.counted(chosen, sizes);
    const need = () =>
      Number(this.atLeast?.at(withVariables(variables, bet.numbers)).ceiling() ?? chosen.length);
    return { ...bet, chance: () => chanceOf(need()), wins: (outcome) => countRight(outcome) >= need() };
  }

  picks(input, shape, variables) {
    if (shape.rows) return this.picksOfRows(input, shape, variables, { min: 1, max: shape.rows });
    const n = shape.pools[0].size;
    const good = this.backsHazards ? n - shape.pools.length : shape.pools.length;
    const most = this.atLeast ? n - 1 : good;
    const sizes = sizesOf(this.pay, most, { min: 1, max: most });
    const type = differentValuesType(this.game.candidates, valuesOfPools(shape.pools), sizes);
    const chosen = input.take(this.field, type);
    const countRight = (outcome) =>
      chosen.filter((pick) => outcome.includes(pick) !== this.backsHazards).length;
    const chanceOf = (need) => chanceOfEnoughPicks(n, good, chosen.length, need);
    const choices = () => chosen.map((_, at) => [new Ratio(good - at), new Ratio(n - at)]);
    return { ...this.enoughOf(chosen, sizes, variables, countRight, chanceOf), choices };
  }

  picksOfRows(input, shape, variables, usualSizes) {
    const sizes = sizesOf(this.pay, shape.rows, usualSizes);
    const chosen = input.take(this.field, guessesType(this.game.candidates, shape, sizes));
    const countRight = (outcome) => {
      const drawn = countMatches(chosen, outcome);
      return this.backsHazards ? chosen.length - drawn : drawn;
    };
    const chances = () => chosen.map((pick) => {
      const drawn = chanceOfShowing(shape, pick);
      return this.backsHazards ? ONE.minus(drawn) : drawn;
    });
    const left = new Ratio(shape.pools[0].size);
    const choices = () => chances().map((chance) => [chance.times(left), left]);
    const chanceOf = (need) => chanceOfEnoughEvents(chances(), need);
    return { ...this.enoughOf(chosen, sizes, variables, countRight, chanceOf), choices };
  }

  calls(input, shape, variables) {
    if (shape.rows) return this.picksOfRows(input, shape, variables, [shape.rows]);
    const sizes = sizesOf(this.pay, shape.pools.length, [shape.pools.length]);
    const chosen = input.take(this.field, guessesType(this.game.candidates, shape, sizes));
    const countRight = (outcome) => countMatches(chosen, outcome);
    const chanceOf = (need) => chanceOfEnoughCalls(shape, chosen, need);
    return this.enoughOf(chosen, sizes, variables, countRight, chanceOf);
  }
}

/** The lowest and the highest of some numbers, which are a list or a RangePool. */
export function endsOf(values) {
  if (values instanceof RangePool) return [values.lowest, values.highest];
  return [MEASURES.least(values), MEASURES.greatest(values)];
}
