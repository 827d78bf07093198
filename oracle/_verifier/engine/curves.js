// Limbo, Crash and their like: one draw gives a multiplier, which a bet's target must not pass.

import { allChoices, fieldsOf, readFields } from "./fields.js";
import { formulaAt, withVariables } from "./formulas.js";
import { AMOUNT, decimalType, mustBe } from "./inputs.js";
import { ascending } from "./lists.js";
import { LOSS, Money } from "./money.js";
import { NoValue, Ratio, ZERO, fixedPoint, tenTo } from "./numbers.js";
import { unlogged } from "./source.js";
import { WordReader, WordRules } from "./words.js";

export class Curve {
  constructor(spec, source) {
    const inDoubles = spec.choice("arithmetic") === "binary64";
    this.fields = fieldsOf(spec);
    this.words = new WordRules(spec.section("draw"));
    this.formula = formulaAt(spec, "formula", inDoubles);
    this.decimals = spec.section("outcome").integer("decimals");
    this.unit = tenTo(-this.decimals);
    this.instant = spec.section("outcome").number("instant")?.top;
    this.max = spec.number("max");
    this.rtp = spec.number("rtp");
    this.min = spec.number("min") ?? (this.instant ? this.lowestReached() : ZERO);
    this.comparesWithEdge = spec.choice("edge") === "comparison";
    this.targets = spec.section("targets");
    this.hasBets = spec.has("targets");
    const hasFormula = ["multiplier", "payout"].some((key) => spec.section(key).has("formula"));
    this.money = new Money(spec, "target", inDoubles && hasFormula);
    // Limbo's operations are older than those of declared games, and have their own name for it.
    this.shownField = spec.section("outcome").has("kind") ? "outcome" : "multiplier";

    const outcome = (digests, input) =>
      this.text(this.shown(digests, this.readRound(input), unlogged));
    this.operations = {
      round: (input) => outcome(source.digestsOf(input), input),
      from_digest: (input) => outcome(source.givenDigest(input), input),
    };
    if (this.hasBets) this.operations.payout = (input) => this.payout(input);
  }

  /** What an instant crash shows without `min`: the low end of a curve that runs one way, or 0. */
  lowestReached() {
    const { formula, words } = this;
    if (formula.text.match(/%|\b[wu]\b/g).length !== 1) return ZERO;
    const accepted = words.limit(words.span);
    const last = (accepted < words.span ? accepted : words.span) - 1n;
    const lowEnd = ({ variables }) => {
      const unitsAt = (word) => {
        const known = new Map([...words.variables(word, words.span), ...variables]);
        try {
          return formula.at(withVariables(known, { rtp: this.rtp })).floor();
        } catch (error) {
          if (error instanceof NoValue) return Infinity;
          throw error;
        }
      };
      const [first, middle, end] = [0n, last / 2n, last].map(unitsAt);
      const [low, high] = [first, end].sort(ascending);
      return low > 0 && low < Infinity && low <= middle && middle <= high ? low : 0n;
    };
    return new Ratio(allChoices(this.fields).map(lowEnd).sort(ascending)[0]).times(this.unit);
  }

  readRound(input) {
    return withVariables(readFields(input, this.fields).variables, { rtp: this.rtp });
  }

  readBet(input) {
    const [min, max, step] = ["min", "max", "step"].map((key) => this.targets.number(key));
    const reach = this.comparesWithEdge ? this.max?.times(this.rtp) : this.max;
    const highest = reach?.isBelow(max) ? reach : max;
    return input.take("target", decimalType(min, highest, step));
  }

  shown(digests, round, log) {
    const reader = new WordReader(this.words, (cursor) => (cursor ? null : digests(0)), log);
    const draw = reader.next(this.words.span);
    log("draw", `w = ${draw.get("w")}, u = ${draw.get("u").toDigits()}`);
    if (this.instant && BigInt(`0x${reader.digest}`) % this.instant === 0n) {
      log("instant", `the digest is divisible by ${this.instant}`);
      return this.min;
    }
    let shown;
    try {
      const units = this.formula.at(new Map([...draw, ...round]));
      log("formula", `${this.formula.text} gives ${units}${this.rtp ? `; rtp = ${this.rtp}` : ""}`);
      shown = units.times(this.unit);
    } catch (error) {
      if (!(error instanceof NoValue && this.max)) throw error;
      log("formula", `${this.formula.text} ${error.message}, which shows the highest outcome`);
      return this.max;
    }
    if (this.isWithinClamps(shown)) return shown;
    const clamp = this.max?.isBelow(shown) ? this.max : this.min;
    log("clamped", `to ${this.text(clamp)}`);
    return clamp;
  }

  isWithinClamps(shown) {
    return !shown.isBelow(this.min) && !this.max?.isBelow(shown);
  }

  text(shown) {
    return fixedPoint(shown.over(this.unit).floor(), this.decimals);
  }

  settle(shown, round, wanted, log) {
    const cashOut = this.targets.number("cash_out");
    const target = cashOut?.isBelow(wanted) ? cashOut : wanted;
    const compared = this.comparesWithEdge ? shown.times(this.rtp) : shown;
    const loses = compared.isBelow(target);
    const withEdge = this.comparesWithEdge ? ` × ${this.rtp}` : "";
    log(
      "bet",
      `${this.text(shown)}${withEdge} ${loses ? "is below" : "reaches"} the target ${target}`,
    );
    return loses ? LOSS : this.money.win(withVariables(round, { target }), log);
  }

  payout(input) {
    const shown = input.take(this.shownField, AMOUNT);
    if (!this.isWithinClamps(shown) || !shown.over(this.unit).isWhole()) {
      throw mustBe(this.shownField, "a number that the game can show", String(shown));
    }
    const result = this.settle(shown, this.readRound(input), this.readBet(input), unlogged);
    return result.payout(input.take("stake", AMOUNT));
  }

  play(digests, round, target, log) {
    const shown = this.shown(digests, round, log);
    const outcome = this.text(shown);
    log("outcome", outcome);
    const result = target && this.settle(shown, round, target, log);
    return { outcome, view: { kind: "multiplier", value: outcome }, result };
  }
}
