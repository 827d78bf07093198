// How a declared game's round is drawn for a player, which follows from the shape of its draw.

import { countOfValues, listOfValues, valuesOfPools } from "./candidates.js";
import { ascending } from "./lists.js";
import { MEASURES, endsOf, outcomeValues } from "./measures.js";
import { isCard } from "./shoe.js";

const LARGEST_BOARD = 144;
const WIDEST_TOWER = 10;

/** The View of some rows of values in the order drawn, with what any bet has picked. */
export function viewOfDraw({ candidates, kind, isList, bets }, shape, rows, bet) {
  const text = (value) => String(candidates.output(value));
  const values = valuesOfPools(shape.pools);
  const size = countOfValues(values);
  const cells = (drawn, isPicked) => {
    const all = [...listOfValues(values)];
    if (candidates.areNumbers) all.sort(ascending);
    return all.map((value) => ({
      label: text(value),
      drawn: drawn.includes(value),
      picked: isPicked(value),
    }));
  };
  const hazards = bets?.backsHazards ?? false;

  if (shape.rows && size <= WIDEST_TOWER && (kind === "set" || bets)) {
    const tower = rows.map((row, at) => cells(row, (value) => value === bet?.chosen[at]));
    return { kind: "tower", rows: tower, hazards };
  }
  const areDifferent = !shape.replaces && size === shape.pools[0].size;
  if (!shape.rows && candidates.areNumbers && areDifferent && size <= LARGEST_BOARD) {
    if (kind === "least" && bets?.backs === "steps") {
      return { kind: "board", cells: cells(rows[0], (value) => value < bet?.key), hazards: true };
    }
    if (kind === "set" || bets?.backs === "picks" || bets?.measure === "hits") {
      const isPicked = (value) => bet?.chosen?.includes(value) ?? false;
      return { kind: "board", cells: cells(rows[0], isPicked), hazards };
    }
  }
  if (isList || !candidates.areNumbers) {
    const labels = rows.map((row) => row.map(text));
    if (candidates.areNumbers || ![...candidates.names.values()].every(isCard))
      return { kind: "labels", rows: labels };
    return { kind: "cards", hands: labels.map((cards) => ({ name: "Cards", cards, note: "" })) };
  }
  const value = text(MEASURES[kind](rows[0]));
  if (kind === "sum" && size === 2) {
    return { kind: "path", moves: rows[0].map((each) => Number(each > endsOf(values)[0])), value };
  }
  const [min, max] = endsOf(outcomeValues(kind, shape)).map(text);
  return { kind: "number", value, min, max };
}
