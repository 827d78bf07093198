// A game that its spec declares: fields, one draw, an outcome, and perhaps a bet on it.

import { BackedBets } from "./backed_bets.js";
import { Candidates, valuesOfPools } from "./candidates.js";
import { Draw, DrawRules } from "./draws.js";
import { allChoices, fieldsOf, readFields } from "./fields.js";
import { AMOUNT, Rejection, listType } from "./inputs.js";
import { ascending, tally } from "./lists.js";
import { MEASURES, outcomeValues } from "./measures.js";
import { unlogged } from "./source.js";
import { TableBets } from "./table_bets.js";
import { viewOfDraw } from "./views.js";

export class DeclaredGame {
  shapes = new Map();

  constructor(spec, source) {
    this.kind = spec.section("outcome").choice("kind");
    this.isList = this.kind === "list" || this.kind === "set";
    this.fields = fieldsOf(spec);
    this.candidates = new Candidates(spec, this.fields);
    this.draw = new DrawRules(spec.section("draw"), spec.choice("arithmetic"));
    this.hasBets = spec.has("pay");
    const isTable = spec.section("pay").choice("kind") === "table";
    if (this.hasBets) this.bets = new (isTable ? TableBets : BackedBets)(spec, this);

    const outcome = (digests, input) => {
      const rows = this.drawn(digests, this.readRound(input).shape, unlogged);
      return this.candidates.output(this.outcomeOf(rows));
    };
    this.operations = { round: (input) => outcome(source.digestsOf(input), input) };
    if (this.fitsOneDigest(source.digits)) {
      this.operations.from_digest = (input) => outcome(source.givenDigest(input), input);
    }
    if (!this.hasBets) return;
    const price = (input) => this.bets.price(this.readBet(input, this.readRound(input)), unlogged);
    this.operations.multiplier = (input) =>
      (isTable ? this.settled(input) : price(input)).multiplier;
    this.operations.payout = (input) => this.settled(input).payout(input.take("stake", AMOUNT));
  }

  /** Whether every round is decided by its first digest, unless it skips words. */
  fitsOneDigest(digits) {
    const { order, sortsRotations, words } = this.draw;
    const room = sortsRotations ? 1 : words.starts("0".repeat(digits)).length;
    return allChoices(this.candidates.fields).every((choices) => {
      const { pools, rows = 1 } = this.shape(choices);
      const steps = rows * this.draw.stepsFor(pools.length, pools[0].size);
      if (order === "stream") return steps <= room;
      return order === "per-row" ? rows === 1 && steps <= room : order === "per-step" && steps <= 1;
    });
  }

  shape(choices) {
    const key = JSON.stringify([...choices.values.values()]);
    if (!this.shapes.has(key)) {
      this.shapes.set(key, { ...this.candidates.shape(choices), replaces: this.draw.replaces });
    }
    return this.shapes.get(key);
  }

  readRound(input) {
    const choices = readFields(input, this.candidates.fields);
    return { ...choices, shape: this.shape(choices) };
  }

  readBet(input, round) {
    const { table, money, atLeast } = this.bets;
    // A spec may inherit a field that only its parent's bets needed.
    const isNeeded = (field) =>
      table?.levels.some((level) => level.field === field) ||
      field.isUsedBy([atLeast, ...money.formulas()]);
    const own = this.fields.filter((field) => !round.values.has(field) && isNeeded(field));
    return this.bets.read(input, { ...round, ...readFields(input, own, round.values) });
  }

  /** The values of each row, in the order drawn. A draw without `rows` has one row. */
  drawn(digests, { pools, rows = 1 }, log) {
    const draw = new Draw(this.draw, digests, log);
    return Array.from({ length: rows }, () => {
      const picks = draw.row(pools.length, (step) => pools[step].size);
      const values = picks.map((pick, step) => pools[step].valueAt(pick));
      log("picked", this.candidates.output(values).join(" "));
      return values;
    });
  }

  outcomeOf(rows) {
    if (!this.isList) return MEASURES[this.kind](rows[0]);
    const shown = this.kind === "set" ? rows.map((row) => [...row].sort(ascending)) : rows;
    return this.candidates.rows ? shown : shown[0];
  }

  /** The result of an input that gives the outcome. */
  settled(input) {
    const bet = this.readBet(input, this.readRound(input));
    return this.bets.settle(bet, input.take("outcome", this.outcomeType(bet.shape)), unlogged);
  }

  outcomeType(shape) {
    const { pools, rows, replaces } = shape;
    const { candidates } = this;
    if (!this.isList) return candidates.typeOf(outcomeValues(this.kind, shape));
    const parseValue = (given, name, step) =>
      candidates
        .typeOf(valuesOfPools(this.kind === "set" ? pools : [pools[step]]))
        .parse(given, name);
    const parseRow = (given, name) => {
      const values = listType({ parse: parseValue }, [pools.length]).parse(given, name);
      for (const [value, times] of replaces ? [] : tally(values)) {
        if (times <= pools[0].weightOf(value)) continue;
        throw new Rejection(name, `${name} cannot hold ${candidates.output(value)} ${times} times`);
      }
      return values;
    };
    return rows ? listType({ parse: parseRow }, [rows]) : { parse: parseRow };
  }

  play(digests, round, bet, log) {
    const rows = this.drawn(digests, round.shape, log);
    const outcome = this.outcomeOf(rows);
    if (!this.isList && this.kind !== "one")
      log(this.kind, String(this.candidates.output(outcome)));
    const result = bet && this.bets.settle(bet, outcome, log);
    const view = viewOfDraw(this, round.shape, rows, bet);
    return { outcome: this.candidates.output(outcome), view, result };
  }
}
