// Line slots: strips, a window, lines, a wild, scatters and free spins.

import { Draw, DrawRules } from "./draws.js";
import { AMOUNT, BOOLEAN, Rejection, UNREAD, integerType, listType } from "./inputs.js";
import { countUp, folded, leadingRun } from "./lists.js";
import { Money } from "./money.js";
import { ONE, Ratio, ZERO } from "./numbers.js";
import { unlogged } from "./source.js";
import { specInteger } from "./spec.js";

const MOST_SPINS = 20_000;

/** A Map from each count that pays to its amount. */
function cellsByCount(cells) {
  return new Map(cells.keys().map((key) => [specInteger(key), cells.number(key)]));
}

export class Slot {
  hasBets = true;

  constructor(spec, source) {
    this.reels = spec.get("reels").map((strip) => strip.map((symbol) => folded(symbol)));
    this.rows = spec.integer("rows");
    this.stopRow = spec.integer("stop_row") ?? Math.floor(this.rows / 2);
    this.lines = spec.get("lines").map((line) => line.map(specInteger));
    const pays = spec.section("line_pays");
    this.linePays = new Map(
      pays.keys().map((key) => [folded(key), cellsByCount(pays.section(key))]),
    );
    this.scatterPays = cellsByCount(spec.section("scatter_pays"));
    this.wildMultiplier = spec.number("wild_multiplier") ?? ONE;
    this.freeSpins = spec.section("free_spins");
    this.draw = new DrawRules(spec.section("draw"), spec.choice("arithmetic"));
    this.money = new Money(spec, "cell");
    this.operations = {
      round: (input) =>
        this.play(source.digestsOf(input), this.readRound(input), null, unlogged).outcome,
      payout: (input) => {
        const { multiplier } = this.spins(this.givenStops(input), this.readRound(input), unlogged);
        return this.money
          .ofCell(multiplier, new Map(), unlogged)
          .payout(input.take("stake", AMOUNT));
      },
    };
  }

  readRound(input) {
    const most = this.lines.length;
    const lines = input.take("lines", integerType(1, most), { default: most });
    return { lines, bought: input.take("bought", BOOLEAN, { default: false }) };
  }

  readBet() {
    return {};
  }

  /** A function from a spin's number, counted from 0, to its stops. */
  givenStops(input) {
    const spin = listType(UNREAD, [this.reels.length]);
    const spins = input.take("stops", listType(spin, { min: 0, max: MOST_SPINS }));
    return (at) => {
      if (!spins[at])
        throw new Rejection("stops", `stops has only ${at} spins, and the round goes on`);
      return this.reels.map((strip, reel) =>
        integerType(0, strip.length - 1).parse(spins[at][reel], "stops"),
      );
    };
  }

  window(stops) {
    const symbolAt = (strip, place) => strip.at(place % strip.length);
    return countUp(this.rows).map((row) =>
      this.reels.map((strip, reel) => symbolAt(strip, stops[reel] + row - this.stopRow)),
    );
  }

  /** The better of a line's two runs, in line stakes. */
  lineWin(symbols) {
    const cellOf = (symbol, count) => this.linePays.get(symbol)?.get(count) ?? ZERO;
    const wilds = leadingRun(symbols, (each) => each === "wild");
    const ofWilds = { symbol: "wild", count: wilds, amount: cellOf("wild", wilds) };
    const symbol = symbols[wilds];
    if (symbol === undefined) return ofWilds;
    const count = leadingRun(symbols, (each) => each === symbol || each === "wild");
    const hasWild = symbols.slice(0, count).includes("wild");
    const amount = cellOf(symbol, count).times(hasWild ? this.wildMultiplier : ONE);
    return amount.isBelow(ofWilds.amount) ? ofWilds : { symbol, count, amount };
  }

  /** A window's wins, each in stakes, and its number of scatters. */
  winsOf(window, lines) {
    const wins = this.lines.slice(0, lines).flatMap((line, at) => {
      const { symbol, count, amount } = this.lineWin(line.map((row, reel) => window[row][reel]));
      if (amount.isZero()) return [];
      const cells = line.slice(0, count).map((row, reel) => [row, reel]);
      const text = `line ${at + 1}: ${count} of ${symbol} pay ${amount} ÷ ${lines}`;
      return { text, cells, amount: amount.over(new Ratio(lines)) };
    });
    const cells = window.flatMap((symbols, row) =>
      symbols.flatMap((symbol, reel) => (symbol === "scatter" ? [[row, reel]] : [])),
    );
    const amount = this.scatterPays.get(cells.length) ?? ZERO;
    if (!amount.isZero())
      wins.push({ text: `${cells.length} scatters pay ${amount}`, cells, amount });
    return { wins, scatters: cells.length };
  }

  /** Every spin of a round, and the round's multiplier. */
  spins(stopsOfSpin, { lines, bought }, log) {
    const free = this.freeSpins;
    if (bought && !free.has("buy")) throw new Rejection("bought", "this slot sells no free spins");
    const withAward = (awarded) =>
      Math.min(awarded + free.integer("spins"), free.integer("at_most") ?? Infinity);
    const paidSpins = bought ? 0 : 1;
    const spins = [];
    let [awarded, total] = [bought ? withAward(0) : 0, ZERO];
    while (spins.length < paidSpins + awarded) {
      if (spins.length === MOST_SPINS) throw new Rejection(null, "the round has over 20,000 spins");
      const isFree = spins.length >= paidSpins;
      const title = isFree
        ? `Free spin ${spins.length - paidSpins + 1} of ${awarded}`
        : "Paid spin";
      const stops = stopsOfSpin(spins.length);
      const window = this.window(stops);
      const { wins, scatters } = this.winsOf(window, lines);
      const factor = (isFree && free.number("multiplier")) || ONE;
      const pays = wins.reduce((sum, win) => sum.plus(win.amount), ZERO).times(factor);
      total = total.plus(pays);
      log(`spin ${spins.length + 1}`, `${title}, with the stops ${stops.join(" ")}`);
      for (const win of wins) log("win", win.text);
      log(
        "pays",
        `${pays} of the stake${factor === ONE ? "" : `, after × ${factor}`}; ${total} so far`,
      );
      if (scatters >= free.integer("scatters")) {
        awarded = withAward(awarded);
        log("awards", `free spins, ${awarded} in all`);
      }
      const shownWins = wins.map(({ text, cells }) => ({ text, cells }));
      spins.push({ stops, shown: { title, window, wins: shownWins, pays: String(pays) } });
    }
    if (bought) log("bought", `for ${free.number("buy")} stakes`);
    return { spins, multiplier: bought ? total.over(free.number("buy")) : total };
  }

  play(digests, round, bet, log) {
    const { reels } = this;
    const picks = new Draw(this.draw, digests, log).picks(
      (step) => reels[step % reels.length].length,
    );
    const { spins, multiplier } = this.spins(() => reels.map(() => picks.next().value), round, log);
    const view = { kind: "reels", spins: spins.map((spin) => spin.shown) };
    const result = bet && this.money.ofCell(multiplier, new Map(), log);
    return { outcome: spins.map((spin) => spin.stops), view, result };
  }
}
