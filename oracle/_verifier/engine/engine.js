// The way in: `loadGame(spec)` gives a game that answers operations and verifies rounds.
// For bad input it throws a `Rejection`, of inputs.js, which has a `field` and a `message`.

import { Baccarat } from "./baccarat.js";
import { Blackjack } from "./blackjack.js";
import { Curve } from "./curves.js";
import { DeclaredGame } from "./declared.js";
import { Hilo } from "./hilo.js";
import { AMOUNT, FormInput, Input, Rejection, TypedInput } from "./inputs.js";
import { counterType, hexType, integerType } from "./inputs.js";
import { Mines } from "./mines.js";
import { NoValue } from "./numbers.js";
import { Poker } from "./poker.js";
import { Slot } from "./slots.js";
import { Source } from "./source.js";
import { Section, withMaps } from "./spec.js";

/**
 * A spec as JSON: each mapping is `{map: [[key, value], ...]}`, and each scalar is its text.
 * @typedef {string | Spec[] | {map: [string, Spec][]}} Spec
 *
 * @typedef {object} Game
 * @property {string} name  Such as "dice".
 * @property {string} title
 * @property {string[]} operations  Such as "seed.commit" and "dice.round".
 * @property {(op: string, input: object) => *} answer  The protocol's output.
 * @property {(input?: object) => Field[]} fields  What a form must ask, given what it holds so
 *   far. It never throws: a value that is missing or bad counts as the field's first.
 * @property {(input: object) => Verdict} verify  Takes each field as the protocol spells it, or as
 *   typed, with a list joined by commas. A blank counts as left out, except in a seed without a
 *   default. `commitment` may be given too. A bet is judged once any of its fields is given.
 *
 * @typedef {object} Field
 * @property {string} name  As in the operations.
 * @property {"seed" | "round" | "bet"} part
 * @property {"text" | "hex" | "integer" | "decimal" | "choice" | "boolean" | "list"} kind
 * @property {boolean} optional  For a field of the bet: whether a bet can do without it.
 * @property {string} [default]
 * @property {string[]} [choices]  Of a choice, or of a list's items.
 * @property {string} [min]  Of a number, or of a list's items; so are `max` and `step`.
 *
 * @typedef {object} Verdict
 * @property {*} outcome  As `round` or `layout` gives it. It is null while the player's choices
 *   are missing, and `text` and `view` then show the cards in the order drawn.
 * @property {string} text  The outcome as the `verify` command prints it.
 * @property {View} view
 * @property {?{hash: string, matches: ?boolean}} commitment  Null on a chain. `matches` is null
 *   if no commitment was given.
 * @property {?{won: boolean, multiplier: string, payout: ?string}} bet  Null without a bet. A loss
 *   has the multiplier "0", `won` says that something comes back, and a payout needs a stake.
 * @property {{label: string, text: string}[]} steps  From the hashed message to the money.
 * @property {string[]} notes  What the outcome takes for granted, in whole sentences.
 *
 * @typedef {{label: string, drawn: boolean, picked: boolean}} Cell
 * @typedef {{text: string, cells: [row: number, reel: number][]}} Win
 * @typedef {{kind: "number", value: string, min: string, max: string}
 *   | {kind: "multiplier", value: string}
 *   | {kind: "labels", rows: string[][]}
 *   | {kind: "board", cells: Cell[], hazards: boolean}
 *   | {kind: "tower", rows: Cell[][], hazards: boolean}
 *   | {kind: "path", moves: number[], value: string}
 *   | {kind: "cards", hands: {name: string, cards: string[], note: string}[]}
 *   | {kind: "reels", spins: {title: string, window: string[][], wins: Win[], pays: string}[]}
 * } View  `hazards` says that the drawn cells are the ones to miss. A tower's first row is climbed
 *   first. A move is 0 for left and 1 for right. A window is a list of rows, from the top.
 */

const MOST_LINKS = 10_000_000;

// Each class of rules has `operations`, `hasBets`, `readRound(input)`, `readBet(input, round)` and
// `play(digests, round, bet, log)`. A spec with an `outcome.kind` declares its own game instead.
const RULES_BY_GAME = {
  baccarat: Baccarat,
  blackjack: Blackjack,
  hilo: Hilo,
  limbo: Curve,
  mines: Mines,
  poker: Poker,
  slot: Slot,
};

/**
 * The game of a spec.
 * @param {Spec} json
 * @returns {Game}
 */
export function loadGame(json) {
  const spec = new Section(withMaps(json));
  const name = spec.choice("game");
  const kind = spec.section("outcome").choice("kind");
  const declaredRules = kind === "curve" ? Curve : DeclaredGame;
  const source = new Source(spec.section("seeds"));
  const rules = new (kind ? declaredRules : RULES_BY_GAME[name])(spec, source);
  const operations = new Map(sourceOperations(name, source));
  for (const [op, answer] of Object.entries(rules.operations)) {
    operations.set(`${name}.${op}`, answer);
  }
  return {
    name,
    title: spec.get("title") ?? name,
    operations: [...operations.keys()],
    answer: (op, values) => rejectingNoValue(() => answerOperation(operations, op, values)),
    fields: (values) => filledForm(source, rules, values).fields,
    verify: (values) => rejectingNoValue(() => verifyRound(source, rules, values)),
  };
}

function* sourceOperations(name, source) {
  if (source.chain) {
    const hashOf = (input) => input.take(source.secretField, hexType(64));
    const linksOf = (input) => input.take("steps", integerType(0, MOST_LINKS));
    yield [`${name}.previous`, (input) => source.previous(hashOf(input), linksOf(input))];
  } else {
    yield ["seed.commit", (input) => source.commit(source.readCommitted(input))];
  }
  if (!source.isShared) yield ["seed.digest", (input) => digestAtCursor(source, input)];
}

function digestAtCursor(source, input) {
  const digest = source.digestsOf(input)(input.take("cursor", counterType(0n), { default: 0 }));
  if (digest === null) throw new Rejection("cursor", "this game's message has no cursor");
  return digest;
}

function answerOperation(operations, op, values) {
  if (!operations.has(op)) throw new Rejection(null, `this game has no operation ${op}`);
  const input = new Input(values);
  const output = operations.get(op)(input);
  input.rejectUntaken();
  return output;
}

function rejectingNoValue(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof NoValue)) throw error;
    throw new Rejection(null, `a formula of the game ${error.message} for this input`);
  }
}

function filledForm(source, rules, values) {
  const form = new FormInput(values);
  source.readRound(form, true);
  form.part = "round";
  const round = rules.readRound(form);
  if (rules.hasBets) {
    form.part = "bet";
    rules.readBet(form, round);
    form.take("stake", AMOUNT, { optional: true });
  }
  return form;
}

function verifyRound(source, rules, values) {
  const input = new TypedInput(values);
  const seeds = source.readRound(input, true);
  const commitment = source.commitment && checkedCommitment(source, seeds, input);
  const round = rules.readRound(input);
  const hasBet = filledForm(source, rules, values).lastPartGiven === "bet";
  const bet = hasBet ? rules.readBet(input, round) : null;
  const stake = hasBet && input.take("stake", AMOUNT, { optional: true });

  const steps = [];
  const log = (label, text) => steps.push({ label, text });
  const played = rules.play(source.digests(seeds, log), round, bet, log);
  const { outcome, view, result, notes = [], text = outcomeText(outcome) } = played;
  const payout = stake ? result.payout(stake) : null;
  const settled = hasBet ? { won: result.won, multiplier: result.multiplier, payout } : null;
  const allNotes = [...notes, ...source.notes()];
  return { outcome, text, view, commitment, bet: settled, steps, notes: allNotes };
}

function checkedCommitment(source, seeds, input) {
  const hash = source.commit(seeds);
  const type = hexType(hash.length);
  const trimmed = { ...type, parse: (given, name) => type.parse(String(given).trim(), name) };
  const given = input.take("commitment", trimmed, { optional: true });
  return { hash, matches: given === undefined ? null : given.toLowerCase() === hash };
}

function outcomeText(outcome) {
  if (!Array.isArray(outcome)) return String(outcome);
  return outcome.map(outcomeText).join(Array.isArray(outcome[0]) ? " | " : " ");
}
