// A spec's `multiplier` and `payout`: from the price of a win to the amount that is paid.

import { formulaAt, withVariables } from "./formulas.js";
import { ONE, Ratio, fixedPoint, fromDouble, nearestWhole } from "./numbers.js";
import { placesKept, rounded, tenTo, toDouble } from "./numbers.js";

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
    this.scalesAsDouble = inDoubles && section.choice("scaling") !== "exact";
  }

  /** The amount within its bounds, before and after its rounding, and as it is shown. */
  of(variables, log) {
    let amount = this.formula.at(variables);
    const used = [...this.formula.names].map((name) => `${name} = ${variables.get(name)}`);
    log(this.name, `${this.formula.text} gives ${amount}${used.length ? "; " : ""}${used.join(", ")}`);
    let isDouble = this.scalesAsDouble;
    const cap = this.maxFormula?.at(variables);
    const unbounded = amount;
    if (cap?.isBelow(amount)) amount = cap;
    if (this.min && amount.isBelow(this.min)) [amount, isDouble] = [this.min, false];
    if (this.max?.isBelow(amount)) [amount, isDouble] = [this.max, false];
    if (amount !== unbounded) log("bounded", `to ${amount}`);
    const paid = isDouble ? this.roundedAsDouble(amount) : rounded(amount, this.rounding);
    if (this.rounding) log("rounded", `${this.rounding.mode}, to ${this.text(paid)}`);
    return { unrounded: amount, rounded: paid };
  }

  /** As `Math.floor(x * 100) / 100` rounds, in which the product is a double too. */
  roundedAsDouble(amount) {
    if (!this.rounding) return amount;
    const scale = tenTo(placesKept(amount, this.rounding));
    const scaled = fromDouble(toDouble(amount) * toDouble(scale));
    return new Ratio(nearestWhole(scaled, this.rounding.mode)).over(scale);
  }

  text(amount) {
    const { places, digits } = this.rounding ?? {};
    if (places === undefined || digits !== undefined || amount.isZero()) return String(amount);
    return fixedPoint(amount.times(tenTo(places)).floor(), places);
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
    if (isPerPick) this.nextRunning = formulaAt(this.perPick, "formula", inDoubles, "running / chance");
  }

  /** `fair`, as `per_pick` builds it from the `[safe, left]` choices of each pick. */
  fairByPick(choices, variables) {
    let running = this.perPick.number("start") ?? ONE;
    for (const [safe, left] of choices) {
      const chance = rounded(safe.over(left), this.perPick.rounding("chance"));
      const next = this.nextRunning.at(withVariables(variables, { running, chance, safe, left }));
      running = rounded(next, this.perPick.rounding("running"));
    }
    return running;
  }

  /** A win, whose price the variables give. */
  win(variables, log) {
    const all = variables.has("rtp") ? variables : withVariables(variables, { rtp: this.rtp });
    const multiplier = this.multiplier.of(all, log);
    const met = this.meetsRounded ? multiplier.rounded : multiplier.unrounded;
    const payout = (stake) => this.payout.of(withVariables(all, { stake, multiplier: met }), log);
    return {
      won: true,
      multiplier: this.multiplier.text(multiplier.rounded),
      payout: (stake) => this.payout.text(payout(stake).rounded),
    };
  }

  loss() {
    return { won: false, multiplier: "0", payout: () => "0" };
  }

  /** The win or loss of a paytable's cell. */
  ofCell(cell, variables, log) {
    return cell.isZero() ? this.loss() : this.win(withVariables(variables, { cell }), log);
  }

  /** A win that has this chance. `choices()` gives what `per_pick` needs. */
  ofChance(chance, choices, variables, log) {
    const known = variables.has("rtp") ? variables : withVariables(variables, { rtp: this.rtp });
    const fair = this.perPick ? this.fairByPick(choices(), known) : ONE.over(chance);
    log("chance", `${chance.top} in ${chance.bottom}`);
    return this.win(withVariables(known, { chance, fair }), log);
  }
}
