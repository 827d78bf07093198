// The chances by which a bet is priced, under an ideal draw. A `shape` has the `pools` of a row's
// steps, says whether it `replaces` what it draws, and may have `rows`.

import { RangePool } from "./candidates.js";
import { countUp, tally } from "./lists.js";
import { MEASURES, waysOfSums } from "./measures.js";
import { ONE, Ratio, ZERO, binomial, fallingPower } from "./numbers.js";

function productOf(factors) {
  return factors.reduce((product, factor) => product * BigInt(factor), 1n);
}

/** The first terms of a product of polynomials, each a list of BigInts from the constant up. */
function polynomialProduct(polynomials, terms = Infinity) {
  const timesNext = (a, b) => {
    const product = Array(a.length + b.length - 1).fill(0n);
    a.forEach((x, i) => b.forEach((y, j) => (product[i + j] += x * y)));
    return product.slice(0, terms);
  };
  return polynomials.reduce(timesNext, [1n]);
}

/** The chance that every step of a row picks one of `among(pool)` given candidates. */
function chanceOfAll({ pools, replaces }, among) {
  const sizes = pools.map((pool) => pool.size);
  if (replaces) return new Ratio(productOf(pools.map(among)), productOf(sizes));
  return new Ratio(binomial(among(pools[0]), pools.length), binomial(sizes[0], pools.length));
}

/** The chance that an outcome of this kind, which is a number, is at most `limit`. */
export function chanceUpTo(kind, shape, limit) {
  if (kind === "sum") return chanceOfSumUpTo(shape, limit);
  if (kind === "least") {
    return ONE.minus(chanceOfAll(shape, (pool) => pool.size - pool.weightUpTo(limit)));
  }
  return chanceOfAll(shape, (pool) => pool.weightUpTo(limit));
}

export function chanceOfValue(kind, shape, value) {
  if (kind === "one") return chanceOfAll(shape, (pool) => pool.weightOf(value));
  return chanceUpTo(kind, shape, value).minus(chanceUpTo(kind, shape, value - 1n));
}

function chanceOfSumUpTo(shape, limit) {
  const { pools, replaces } = shape;
  if (replaces && pools[0] instanceof RangePool) return chanceOfRangesUpTo(pools, limit);
  let [within, all] = [0n, 0n];
  for (const [sum, ways] of waysOfSums(shape)) {
    if (sum <= limit) within += ways;
    all += ways;
  }
  return new Ratio(within, all);
}

/** By inclusion and exclusion over the steps whose index would pass the end of its range. */
function chanceOfRangesUpTo(pools, limit) {
  const room = limit - MEASURES.sum(pools.map((pool) => pool.lowest));
  let signs = new Map(room < 0n ? [] : [[room, 1n]]);
  for (const pool of pools) {
    const next = new Map(signs);
    for (const [left, sign] of signs) {
      const rest = left - BigInt(pool.size);
      if (rest >= 0n) next.set(rest, (next.get(rest) ?? 0n) - sign);
    }
    signs = next;
  }
  let ways = 0n;
  for (const [left, sign] of signs)
    ways += sign * binomial(left + BigInt(pools.length), pools.length);
  return new Ratio(ways, productOf(pools.map((pool) => pool.size)));
}

/** The chance that a row shows this value at some step. */
export function chanceOfShowing(shape, value) {
  return ONE.minus(chanceOfAll(shape, (pool) => pool.size - pool.weightOf(value)));
}

/** The chance that at least `need` of some independent events happen. */
export function chanceOfEnoughEvents(chances, need) {
  if (need > chances.length) return ZERO;
  const events = chances.map(({ top, bottom }) => [top, bottom - top]);
  const waysByFailures = polynomialProduct(events, chances.length - need + 1);
  const enough = waysByFailures.reduce((sum, each) => sum + each, 0n);
  return new Ratio(enough, productOf(chances.map((chance) => chance.bottom)));
}

/** The chance that at least `need` of some different picks are among `good` of n candidates. */
export function chanceOfEnoughPicks(n, good, picks, need) {
  let ways = 0n;
  for (let right = Math.max(need, 0); right <= picks; right++) {
    ways += binomial(good, right) * binomial(n - good, picks - right);
  }
  return new Ratio(ways, binomial(n, picks));
}

/** The chance that at least `need` places of a list hold their calls. */
export function chanceOfEnoughCalls({ pools, replaces }, calls, need) {
  if (replaces || need <= 0) {
    const chances = calls.map((call, at) => new Ratio(pools[at].weightOf(call), pools[at].size));
    return chanceOfEnoughEvents(chances, need);
  }
  // Inclusion and exclusion. Entry j counts the ways to choose j places and fill them as called.
  const ofValue = ([value, places]) =>
    countUp(places + 1).map((j) => binomial(places, j) * fallingPower(pools[0].weightOf(value), j));
  const ways = polynomialProduct([...tally(calls)].map(ofValue));
  let chance = ZERO;
  for (let j = need; j <= calls.length; j++) {
    const factor = BigInt((j - need) % 2 ? -1 : 1) * binomial(j - 1, need - 1);
    chance = chance.plus(new Ratio(factor * ways[j], fallingPower(pools[0].size, j)));
  }
  return chance;
}
