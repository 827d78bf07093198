// A spec's `multiplier` and `payout`: from the price of a win to the amount that is paid.

import { formulaAt, withVariables } from "./formulas.js";
import { Rejection } from "./inputs.js";
import { ONE, Ratio, ZERO, fixedPoint, fromDouble, nearestWhole } from "./numbers.js";
import { magnitude, placesKept, rounded, tenTo, toDouble } from "./numbers.js";

const MOST_RUNNING_BITS = 8_000n;

/** The result of a bet that is lost. A win has the same members. */
export const LOSS = { won: false, multiplier: "0", payout: () => "0" };

function amountOf(formula, variables) {
  const amount = formula.at(variables);
  if (amount.isBelow(ZERO)) throw new Rejection(null, `${formula.text} is below 0 for this bet`);
  return amount;
}

/** One of the two sections: a formula, its bounds and its rounding. */
class AmountRules {
  constructor(name, spec, usualFormula, inDoubles) {
    const section = spec.section(name);
    this.name = name;
    this.formula = formulaAt(section, "formula", inDoubles, usualFormula);
    this.min = section.number("min");
    this.max = section.number("max");
    if (this.max === null) this.maxFormula = formulaAt(section, "max", inDoubles);
    this.rounding = section.rounding("round");
    this.inDoubles = inDoubles;
    this.scalesExactly = section.choice("scaling") === "exact";
  }

  /** The amount within its bounds, before and after its rounding, and as it is shown. */
  of(variables, log) {
    const { formula } = this;
    const raw = amountOf(formula, variables);
    const used = [...formula.names].map((name) => `${name} = ${variables.get(name).toDigits()}`);
    log(this.name, [`${formula.text} gives ${raw.toDigits()}`, ...used].join("; "));
    if (raw.isZero()) return { unrounded: raw, rounded: raw, text: "0" };

    const cap = this.maxFormula && amountOf(this.maxFormula, variables);
    let amount = cap?.isBelow(raw) ? cap : raw;
    if (this.min && amount.isBelow(this.min)) amount = this.min;
    if (this.max?.isBelow(amount)) amount = this.max;
    if (amount !== raw) log("bounded", `to ${amount.toDigits()}`);

    const isDouble = this.inDoubles && amount !== this.min && amount !== this.max;
    if (!this.rounding) {
      return {
        unrounded: amount,
        rounded: amount,
        text: isDouble ? amount.toDigits() : `${amount}`,
      };
    }
    const scalesAsDouble = isDouble && !this.scalesExactly;
    const paid = scalesAsDouble ? this.roundedAsDouble(amount) : rounded(amount, this.rounding);
    const places = Math.max(0, placesKept(paid, this.rounding));
    const text = fixedPoint(paid.times(tenTo(places)).floor(), places);
    log("rounded", `${this.rounding.mode}, to ${text}`);
    return { unrounded: amount, rounded: paid, text };
  }

  /** As `Math.floor(x * 100) / 100` rounds, in which the product is a double too. */
  roundedAsDouble(amount) {
    const scale = tenTo(placesKept(amount, this.rounding));
    const scaled = fromDouble(toDouble(amount) * toDouble(scale));
    return new Ratio(nearestWhole(scaled, this.rounding.mode)).over(scale);
  }
}

export class Money {
  /** `usualFormula` gives the multiplier where the spec has no formula of its own. */
  constructor(spec, usualFormula, inDoubles = spec.choice("arithmetic") === "binary64") {
    this.rtp = spec.number("rtp");
    this.multiplier = new AmountRules("multiplier", spec, usualFormula, inDoubles);
    this.payout = new AmountRules("payout", spec, "stake * multiplier", inDoubles);
    this.meetsRounded = spec.section("payout").choice("multiplier") === "rounded";
    const isPerPick = spec.section("multiplier").get("per_pick") instanceof Map;
    this.perPick = isPerPick ? spec.section("multiplier").section("per_pick") : null;
    if (!isPerPick) return;
    this.firstRunning = formulaAt(this.perPick, "start", inDoubles, "1");
    this.nextRunning = formulaAt(this.perPick, "formula", inDoubles, "running / chance");
  }

  /** Its formulas, with undefined for any that it lacks. */
  formulas() {
    const ofAmounts = [this.multiplier, this.payout].flatMap((of) => [of.formula, of.maxFormula]);
    return [...ofAmounts, this.firstRunning, this.nextRunning];
  }

  /** `fair`, as `per_pick` builds it from the `[safe, left]` choices of each pick. */
  fairByPick(choices, variables) {
    let running = this.firstRunning.at(variables);
    for (const [safe, left] of choices) {
      const chance = rounded(safe.over(left), this.perPick.rounding("chance"));
      const next = this.nextRunning.at(withVariables(variables, { running, chance, safe, left }));
      running = rounded(next, this.perPick.rounding("running"));
      if ((magnitude(running.top) | running.bottom) >> MOST_RUNNING_BITS) {
        throw new Rejection(null, `${this.nextRunning.text} grows without bound from pick to pick`);
      }
    }
    return running;
  }

  /** A win, whose price the variables give. */
  win(variables, log) {
    const all = this.withRtp(variables);
    const multiplier = this.multiplier.of(all, log);
    if (multiplier.unrounded.isZero()) return LOSS;
    const met = this.meetsRounded ? multiplier.rounded : multiplier.unrounded;
    const payout = (stake) =>
      this.payout.of(withVariables(all, { stake, multiplier: met }), log).text;
    return { won: true, multiplier: multiplier.text, payout };
  }

  /** The variables with the spec's RTP, unless the bet gives its own. */
  withRtp(variables) {
    return variables.has("rtp") ? variables : withVariables(variables, { rtp: this.rtp });
  }

  /** The win or loss of a paytable's cell. */
  ofCell(cell, variables, log) {
    return cell.isZero() ? LOSS : this.win(withVariables(variables, { cell }), log);
  }

  /** A win that has this chance. `choices()` gives what `per_pick` needs. */
  ofChance(chance, choices, variables, log) {
    const known = this.withRtp(variables);
    const fair = this.perPick ? this.fairByPick(choices(), known) : ONE.over(chance);
    log("chance", `${chance.top} in ${chance.bottom}`);
    return this.win(withVariables(known, { chance, fair }), log);
  }
}
