// `pay.kind: chance` and `fixed`: a bet has one price, from its chance or from a table.

import { countMatches, differentValuesType, guessesType, listedOutcomes, sizesOf } from "./bets.js";
import { RangePool, countOfValues, valuesOfPools } from "./candidates.js";
import { chanceOfEnoughCalls, chanceOfEnoughEvents, chanceOfEnoughPicks } from "./chances.js";
import { chanceOfShowing, chanceOfValue, chanceUpTo } from "./chances.js";
import { allChoices } from "./fields.js";
import { formulaAt, withVariables } from "./formulas.js";
import { BOOLEAN, Rejection, choiceType, decimalType, integerType } from "./inputs.js";
import { countUp } from "./lists.js";
import { endsOf, outcomeValues } from "./measures.js";
import { LOSS, Money } from "./money.js";
import { ONE, Ratio, ZERO } from "./numbers.js";
import { Paytable, notOffered } from "./paytables.js";
import { unlogged } from "./source.js";
import { isNone, specNumber } from "./spec.js";

const MOST_STEPS_PICK_BY_PICK = 1_000;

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
   * Reading only takes fields, so that a form can do it; whatever else rejects comes in `price`.
   */
  read(input, round) {
    const bet = this[this.backs](input, round.shape, round.variables);
    return {
      ...round,
      field: this.field,
      ...bet,
      variables: withVariables(round.variables, bet.numbers ?? {}),
    };
  }

  /** What the bet pays if it wins. */
  price(bet, log) {
    bet.check?.();
    let chance = bet.chance();
    if (chance.isZero() || !chance.isBelow(ONE)) {
      throw new Rejection(bet.field, `this bet would ${chance.isZero() ? "never" : "always"} win`);
    }
    if (this.table) {
      const row = this.table.row(bet.values);
      const cell = this.table.cell(row, bet.key, bet.keys, this.backs === "one");
      if (isNone(cell) || specNumber(cell).isZero()) throw notOffered(bet.field);
      return this.money.ofCell(specNumber(cell), bet.variables, log);
    }
    if (this.pay.has("out_of")) {
      chance = chance.times(new Ratio(bet.shape.pools[0].size)).over(this.pay.number("out_of"));
    }
    return this.money.ofChance(chance, bet.choices, bet.variables, log);
  }

  settle(bet, outcome, log) {
    const wins = bet.wins(outcome);
    log("bet", wins ? "it wins" : "it loses");
    const win = this.price(bet, wins ? log : unlogged);
    return wins ? win : LOSS;
  }

  one(input, shape) {
    const { kind, candidates } = this.game;
    const keys = () => listedOutcomes(kind, shape);
    const key = input.take(this.field, candidates.typeOf(outcomeValues(kind, shape)));
    const chance = () => chanceOfValue(kind, shape, key);
    return { key, keys, chosen: [key], chance, wins: (outcome) => outcome === key };
  }

  numbers(input, shape) {
    const { kind, candidates } = this.game;
    const values = outcomeValues(kind, shape);
    const most = countOfValues(values) - 1;
    // A size that is too large for this round keeps its place in a row of prices.
    const sizes = sizesOf(this.pay, Infinity, { min: 1, max: most });
    const chosen = input.take(this.field, differentValuesType(candidates, values, sizes));
    const chance = () =>
      chosen.reduce((sum, value) => sum.plus(chanceOfValue(kind, shape, value)), ZERO);
    return { ...this.counted(chosen, sizes), chance, wins: (outcome) => chosen.includes(outcome) };
  }

  /** What a bet on a list has because of the list's length. */
  counted(chosen, sizes) {
    const keys = () =>
      (Array.isArray(sizes) ? sizes : countUp(sizes.max - sizes.min + 1, sizes.min)).map(BigInt);
    const numbers = { [this.field]: chosen.length };
    return { chosen, key: BigInt(chosen.length), keys, numbers };
  }

  readTarget(input, name) {
    this.targetType ??= this.typeOfTargets();
    return input.take(name, this.targetType);
  }

  /** By default they run from the lowest outcome of any round to one unit above the highest. */
  typeOfTargets() {
    const { kind, candidates } = this.game;
    const [min, max, step] = ["min", "max", "step"].map((key) => this.targets.number(key));
    const shapes = allChoices(candidates.fields).map((choices) => this.game.shape(choices));
    const [lowest, highest] = endsOf(shapes.flatMap((shape) => endsOf(outcomeValues(kind, shape))));
    const [first, last] = [lowest, highest + 1n].map((end) => candidates.number(end));
    return decimalType(min ?? first, max ?? last, step ?? candidates.unit);
  }

  /** A bet that the outcome is, or is not, from `low` to `high`. Either may be null for no end. */
  between(shape, low, high, isInside = true) {
    const upTo = (limit) => chanceUpTo(this.game.kind, shape, limit);
    const chance = () => {
      const inside = (high === null ? ONE : upTo(high)).minus(low === null ? ZERO : upTo(low - 1n));
      return isInside ? inside : ONE.minus(inside);
    };
    const wins = (outcome) =>
      (outcome >= (low ?? outcome) && outcome <= (high ?? outcome)) === isInside;
    return { chance, wins };
  }

  side(input, shape) {
    const listed = this.pay.choices("sides");
    const side = input.take("side", choiceType(listed?.length ? listed : ["over", "under"]));
    const target = this.readTarget(input, "target");
    const units = target.over(this.game.candidates.unit);
    const winsTies = [side, "win"].includes(this.pay.choice("ties"));
    const low = winsTies ? units.ceiling() : units.floor() + 1n;
    const high = winsTies ? units.floor() : units.ceiling() - 1n;
    const bet = side === "over" ? this.between(shape, low, null) : this.between(shape, null, high);
    return { ...bet, field: "target", numbers: { target } };
  }

  band(input, shape) {
    const [lower, upper] = ["lower", "upper"].map((name) => this.readTarget(input, name));
    const isOutside = input.take("outside", BOOLEAN, { default: false });
    const [low, end] = [lower, upper].map((each) => each.over(this.game.candidates.unit).ceiling());
    const check = () => {
      if (!lower.isBelow(upper)) throw new Rejection("upper", "upper must be above lower");
    };
    const bet = this.between(shape, low, end - 1n, !isOutside);
    return { ...bet, check, field: "upper", numbers: { lower, upper } };
  }

  steps(input, shape) {
    const most = Number(endsOf(outcomeValues(this.game.kind, shape))[1]);
    const mostPriced = this.money.perPick ? Math.min(most, MOST_STEPS_PICK_BY_PICK) : most;
    const steps = input.take(this.field, integerType(1, mostPriced));
    const reaching = (step) => this.between(shape, BigInt(step), null).chance();
    const choices = () =>
      countUp(steps).map((step) => {
        const n = Math.max(...shape.pools.map((pool) => pool.size));
        const left = new Ratio(shape.replaces ? n : Math.max(n - step, 1));
        const chance = reaching(step + 1).over(reaching(step));
        return [chance.times(left), left];
      });
    const bet = { key: BigInt(steps), keys: () => new RangePool(1n, most), choices };
    return {
      ...bet,
      ...this.between(shape, BigInt(steps), null),
      numbers: { [this.field]: steps },
    };
  }

  /** A bet on a list, of which enough must be right. */
  enoughOf(chosen, sizes, variables, countRight, chanceOf) {
    const bet = this.counted(chosen, sizes);
    const need = () =>
      Number(this.atLeast?.at(withVariables(variables, bet.numbers)).ceiling() ?? chosen.length);
    return {
      ...bet,
      chance: () => chanceOf(need()),
      wins: (outcome) => countRight(outcome) >= need(),
    };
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
    const chances = () =>
      chosen.map((pick) => {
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
