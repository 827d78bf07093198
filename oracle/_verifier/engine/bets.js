// What the bets of declared games share. Each kind of bet has `read(input, round)`, which gives
// the bet, and `settle(bet, outcome, log)`, which gives a win or a loss.

import { valuesOfPools } from "./candidates.js";
import { listType } from "./inputs.js";
import { possibleResults } from "./measures.js";

/** How long the bet's list may be: the spec's `sizes` that the round allows, or else `usual`. */
export function sizesOf(pay, most, usual) {
  if (!pay.has("sizes")) return usual;
  const range = pay.section("sizes");
  if (!range.has("max")) return pay.integers("sizes").filter((size) => size <= most);
  return { min: range.integer("min") ?? 1, max: Math.min(range.integer("max"), most) };
}

/** The type of a list with a guess for each place of a list, or for each row. */
export function guessesType(candidates, shape, sizes) {
  const typeOf = (pools) => candidates.typeOf(valuesOfPools(pools));
  const parse = (given, name, place) =>
    typeOf(shape.rows ? shape.pools : [shape.pools[place]]).parse(given, name);
  return listType({ ...typeOf(shape.pools), parse }, sizes);
}

export function differentValuesType(candidates, values, sizes) {
  return listType(candidates.typeOf(values), sizes, { areDistinct: true });
}

export function countMatches(guesses, outcome) {
  return guesses.filter((guess, place) => [outcome[place]].flat().includes(guess)).length;
}

/** The outcomes that a row of a table lists, which include a label whose weight is 0. */
export function listedOutcomes(kind, shape) {
  const labels = kind === "one" && shape.pools[0].totals;
  return labels ? [...labels.keys()] : possibleResults(kind, shape);
}
