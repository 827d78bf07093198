// How words pick among candidates, which are numbered from 0: a spec's `draw.selection`.

import { formulaAt } from "./formulas.js";
import { Rejection } from "./inputs.js";
import { ascending, countUp } from "./lists.js";
import { WordReader, WordRules } from "./words.js";

export class DrawRules {
  constructor(draw, arithmetic) {
    this.words = new WordRules(draw);
    this.order = draw.choice("words") ?? "stream";
    this.selection = draw.choice("selection") ?? "repeat";
    this.replaces = this.selection === "repeat";
    this.index = formulaAt(draw, "index", (draw.choice("arithmetic") ?? arithmetic) === "binary64");
    const sort = draw.section("sort");
    this.sortsRotations = sort.choice("keys") === "rotations";
    this.sortsDown = sort.choice("order") === "descending";
    this.passes = sort.integer("passes") ?? 1;
  }

  /** The fewest steps in which `count` of n candidates are picked. */
  stepsFor(count, n) {
    if (this.selection === "sort") return this.passes * (this.sortsRotations ? 1 : n);
    return this.selection === "swap-from-end" ? n - 1 : count;
  }
}

/** The draw of one round. */
export class Draw {
  constructor(rules, digests, log) {
    Object.assign(this, { rules, digests, log, steps: 0, rows: 0, passes: 0 });
    this.reader = new WordReader(rules.words, digests, log);
    if (rules.index) log("index", rules.index.text);
  }

  /** The variables of the next step's word. */
  word(n) {
    const { order } = this.rules;
    if (order === "per-step") this.reader.open(this.steps);
    if (order === "per-slot") this.reader.open(n - 1);
    this.steps += 1;
    return this.reader.next(n);
  }

  /** The next step's index among n candidates. */
  index(n) {
    const variables = this.word(n);
    const index = this.rules.index.at(variables);
    this.log(`step ${this.steps - 1}`, `n = ${n}, w = ${variables.get("w")}: ${index}`);
    if (index.isWhole() && index.top >= 0 && index.top < n) return Number(index.top);
    throw new Rejection(null, `draw.index gives ${index}, which is not from 0 to ${n - 1}`);
  }

  /** Starts a fresh row, and yields its picks as they are wanted. `sizeAt(step)` gives n. */
  *picks(sizeAt) {
    if (this.rules.order === "per-row") {
      this.reader.open(this.rows++);
      this.reader.mayGoOn = false;
    }
    if (this.rules.replaces) {
      for (let step = 0; ; step++) yield this.index(sizeAt(step));
    }
    yield* WITHOUT_REPLACEMENT[this.rules.selection](this, countUp(sizeAt(0)));
  }

  /** The first picks of a fresh row. */
  row(count, sizeAt) {
    const picks = this.picks(sizeAt);
    return countUp(count).map(() => picks.next().value);
  }

  /** The keys of a sort's next pass, for n positions. */
  sortKeys(n) {
    if (this.rules.sortsRotations) {
      this.reader.open(this.passes++);
      const { digest } = this.reader;
      const turns = countUp(n).map((position) => position % digest.length);
      return turns.map((turn) => digest.slice(turn) + digest.slice(0, turn));
    }
    return countUp(n).map((position) => {
      const variables = this.word(n);
      this.log(`step ${this.steps - 1}`, `position ${position}, w = ${variables.get("w")}`);
      return variables.get("u");
    });
  }
}

function compareSortKeys(a, b) {
  return typeof a === "string" ? ascending(a, b) : ascending(a.top * b.bottom, b.top * a.bottom);
}

function swapSlots(slots, i, j) {
  [slots[i], slots[j]] = [slots[j], slots[i]];
}

const WITHOUT_REPLACEMENT = {
  *redraw(draw, slots) {
    const seen = new Set();
    while (seen.size < slots.length) {
      const pick = draw.index(slots.length);
      if (seen.has(pick)) continue;
      seen.add(pick);
      yield pick;
    }
  },

  *remove(draw, slots) {
    while (slots.length) yield slots.splice(draw.index(slots.length), 1)[0];
  },

  *"swap-from-start"(draw, slots) {
    for (let step = 0; step < slots.length; step++) {
      swapSlots(slots, step, step + draw.index(slots.length - step));
      yield slots[step];
    }
  },

  *"swap-from-end"(draw, slots) {
    for (let n = slots.length; n > 1; n--) swapSlots(slots, n - 1, draw.index(n));
    yield* slots;
  },

  *sort(draw, slots) {
    const direction = draw.rules.sortsDown ? -1 : 1;
    for (let pass = 1; pass <= draw.rules.passes; pass++) {
      const keys = draw.sortKeys(slots.length);
      const positions = countUp(slots.length);
      positions.sort((a, b) => direction * compareSortKeys(keys[a], keys[b]));
      slots = positions.map((position) => slots[position]);
      draw.log(`sort ${pass}`, slots.join(" "));
    }
    yield* slots;
  },
};
