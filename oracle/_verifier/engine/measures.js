// The measures of a list of values, and the results that each can have in a round.

import { RangePool, countOfValues, listOfValues, rangeBetween } from "./candidates.js";
import { valuesOfPools } from "./candidates.js";
import { ascending, countUp, distinct, groupSizes, leadingRun } from "./lists.js";

export const MEASURES = {
  one: (values) => values[0],
  sum: (values) => values.reduce((sum, value) => sum + value),
  least: (values) => values.reduce((a, b) => (b < a ? b : a)),
  greatest: (values) => values.reduce((a, b) => (b > a ? b : a)),
  pattern: (values) => BigInt(groupSizes(values).join("")),
  run: (values) => BigInt(leadingRun(values, (value) => value === values[0])),
};

/** Whether the measure is one of the values, or their sum, and so is written as they are. */
export function isValueMeasure(measure) {
  return measure !== "pattern" && measure !== "run";
}

/** The lowest and the highest of some numbers, which are a list or a RangePool. */
export function endsOf(values) {
  if (values instanceof RangePool) return [values.lowest, values.highest];
  return [MEASURES.least(values), MEASURES.greatest(values)];
}

/** The results that a measure can have, in the order of a paytable: a list or a RangePool. */
export function possibleResults(measure, shape) {
  shape.results ??= {};
  shape.results[measure] ??= POSSIBLE_RESULTS[measure](shape);
  return shape.results[measure];
}

/** What an input may give as an outcome that is one value. A range of them may have gaps. */
export function outcomeValues(kind, shape) {
  return kind === "one" ? valuesOfPools(shape.pools) : rangeOfMeasure(kind, shape);
}

const POSSIBLE_RESULTS = {
  one: ({ pools }) => valuesOfPools(pools),
  sum(shape) {
    if (shape.pools[0] instanceof RangePool) return rangeOfMeasure("sum", shape);
    return [...waysOfSums(shape).keys()].sort(ascending);
  },
  least: (shape) => possibleExtremes("least", shape),
  greatest: (shape) => possibleExtremes("greatest", shape),
  pattern: (shape) =>
    partitions(shape.pools.length)
      .filter((sizes) => canGroup(sizes, shape))
      .map((sizes) => BigInt(sizes.join(""))),
  run: (shape) =>
    countUp(shape.pools.length, 1)
      .filter((run) => canRun(run, shape))
      .map(BigInt),
};

/**
 * Every list or set that can be drawn, as lines of text. Lists are in the order of the labels, and
 * sets in ascending order.
 */
export function possibleLists(shape, areSets) {
  if (shape.lists) return shape.lists;
  let lists = [[]];
  for (const pool of shape.pools) {
    const isLeft = (list, value) =>
      shape.replaces || list.filter((each) => each === value).length < pool.weightOf(value);
    const longer = lists.flatMap((list) =>
      pool
        .values()
        .filter((value) => isLeft(list, value))
        .map((value) => [...list, value]),
    );
    if (areSets) longer.forEach((list) => list.sort(ascending));
    lists = [...new Map(longer.map((list) => [list.join("\n"), list])).values()];
  }
  if (areSets)
    lists.sort((a, b) => a.reduce((order, value, at) => order || ascending(value, b[at]), 0));
  shape.lists = lists.map((list) => list.join("\n"));
  return shape.lists;
}

/** Whether some value can stand in just so many places from the left. */
function canRun(run, { pools, replaces }) {
  const [first, next] = [pools[0], pools[run]];
  const values = first instanceof RangePool ? [first.lowest, first.lowest + 1n] : first.values();
  const leading = distinct(pools.slice(0, run));
  const lasts = (value) => leading.every((pool) => pool.weightOf(value) >= (replaces ? 1 : run));
  return values.some((value) => lasts(value) && (!next || next.weightOf(value) < next.size));
}

/** The measure of the lowest values that can be drawn, and of the highest. */
function extremesOfMeasure(measure, { pools, replaces }) {
  const sorted = (pool) => pool.values().sort(ascending);
  if (replaces) {
    const lowest = pools.map((pool) => pool.lowest ?? sorted(pool)[0]);
    const highest = pools.map((pool) => pool.highest ?? sorted(pool).at(-1));
    return [lowest, highest].map(MEASURES[measure]);
  }
  const all = countUp(pools[0].size)
    .map((index) => pools[0].valueAt(index))
    .sort(ascending);
  return [all.slice(0, pools.length), all.slice(-pools.length)].map(MEASURES[measure]);
}

function rangeOfMeasure(measure, shape) {
  return rangeBetween(...extremesOfMeasure(measure, shape));
}

function possibleExtremes(measure, shape) {
  if (shape.pools[0] instanceof RangePool) return rangeOfMeasure(measure, shape);
  const [lowest, highest] = extremesOfMeasure(measure, shape);
  const values = valuesOfPools(shape.pools).filter((value) => value >= lowest && value <= highest);
  return values.sort(ascending);
}

/** By each sum, the ways to draw it: in order with replacement, and else as a set of candidates. */
export function waysOfSums(shape) {
  const { pools, replaces } = shape;
  if (shape.sums) return shape.sums;
  const addShifted = (into, from, value, weight) => {
    for (const [sum, ways] of from)
      into.set(sum + value, (into.get(sum + value) ?? 0n) + ways * weight);
  };
  const byCount = [new Map([[0n, 1n]]), ...pools.map(() => new Map())];
  if (replaces) {
    pools.forEach((pool, step) => {
      for (const value of pool.values()) {
        addShifted(byCount[step + 1], byCount[step], value, BigInt(pool.weightOf(value)));
      }
      byCount[step] = null;
    });
  } else {
    for (let index = 0, left = pools[0].size; left > 0; index++, left--) {
      const fewest = Math.max(1, pools.length - left + 1);
      for (let count = Math.min(index + 1, pools.length); count >= fewest; count--) {
        addShifted(byCount[count], byCount[count - 1], pools[0].valueAt(index), 1n);
      }
    }
  }
  shape.sums = byCount.at(-1);
  return shape.sums;
}

/** The ways to split a total into parts, each with its largest part first, from 1 1 1 up to 3. */
function partitions(total, largest = total) {
  if (total === 0) return [[]];
  return countUp(Math.min(total, largest), 1).flatMap((first) =>
    partitions(total - first, first).map((rest) => [first, ...rest]),
  );
}

/** Whether the steps can show groups of equal values that have these sizes. */
function canGroup(sizes, { pools, replaces }) {
  if (!replaces) {
    const weights = pools[0].values().map((value) => pools[0].weightOf(value));
    weights.sort((a, b) => b - a);
    return sizes.every((size, at) => size <= weights[at]);
  }
  if (distinct(pools).length === 1) return sizes.length <= countOfValues(valuesOfPools(pools));
  return patternsOfReels(pools).has(sizes.join(""));
}

const PATTERNS_BY_REELS = new WeakMap();

/** The patterns of steps whose candidates differ. Each value in turn takes some free steps. */
function patternsOfReels(pools) {
  if (PATTERNS_BY_REELS.has(pools)) return PATTERNS_BY_REELS.get(pools);
  const isRange = pools[0] instanceof RangePool;
  const values = isRange
    ? countUp(pools.length).map((index) => pools[0].valueAt(index))
    : listOfValues(valuesOfPools(pools));
  const reached = countUp(2 ** pools.length).map((taken) => new Set(taken ? [] : [""]));
  for (const value of values) {
    const able = pools.reduce((bits, pool, step) => bits | (pool.weightOf(value) && 1 << step), 0);
    for (let taken = reached.length - 1; taken >= 0; taken--) {
      const free = reached[taken].size ? able & ~taken : 0;
      for (let group = free; group; group = (group - 1) & free) {
        const size = group.toString(2).replaceAll("0", "").length;
        for (const pattern of reached[taken]) {
          reached[taken | group].add([...pattern, size].sort().reverse().join(""));
        }
      }
    }
  }
  PATTERNS_BY_REELS.set(pools, reached.at(-1));
  return reached.at(-1);
}
