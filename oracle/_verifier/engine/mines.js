// Mines: hazards drawn from a board, and a bet on picks that miss them all.

import { Draw, DrawRules } from "./draws.js";
import { withVariables } from "./formulas.js";
import { AMOUNT, choiceType, decimalType, integerType, listType, mustBe } from "./inputs.js";
import { ascending, countUp } from "./lists.js";
import { LOSS, Money } from "./money.js";
import { ONE, Ratio, ZERO, binomial, parseNumber } from "./numbers.js";
import { unlogged } from "./source.js";

export class Mines {
  hasBets = true;

  constructor(spec, source) {
    this.boards = spec.integers("boards");
    this.first = spec.section("outcome").integer("first") ?? 0;
    this.draw = new DrawRules(spec.section("draw"), "exact");
    this.money = new Money(spec, "rtp * fair");
    const { top, bottom } = this.money.rtp;
    // A spec has ways to write a number that an input lacks.
    this.rtpText = parseNumber(spec.get("rtp")) ? spec.get("rtp") : `${top}/${bottom}`;
    this.operations = {
      layout: (input) => this.layout(source.digestsOf(input), this.readRound(input), unlogged),
      multiplier: (input) => this.countedWin(input).multiplier,
      payout: (input) => this.countedWin(input).payout(input.take("stake", AMOUNT)),
    };
  }

  readRound(input) {
    const tiles = input.take("tiles", choiceType(this.boards), { default: this.boards[0] });
    return { tiles, mines: input.take("mines", integerType(1, tiles - 1)) };
  }

  readRtp(input) {
    return input.take("rtp", decimalType(ZERO, ONE), { default: this.rtpText });
  }

  /** A player's bet names the tiles that were opened, where an operation only counts them. */
  readBet(input, { tiles, mines }) {
    const tile = integerType(this.first, this.first + tiles - 1);
    const type = listType(tile, { min: 1, max: tiles - mines }, { areDistinct: true });
    return { opened: input.take("picks", type), rtp: this.readRtp(input) };
  }

  layout(digests, { tiles, mines }, log) {
    const picks = new Draw(this.draw, digests, log).row(mines, () => tiles);
    const mined = picks.map((pick) => this.first + pick);
    log("picked", mined.join(" "));
    return mined.sort(ascending);
  }

  win({ tiles, mines }, picks, rtp, log) {
    if (rtp.isZero()) throw mustBe("rtp", "above 0", 0);
    const chance = new Ratio(binomial(tiles - mines, picks), binomial(tiles, picks));
    const choices = () =>
      countUp(picks).map((opened) => [
        new Ratio(tiles - mines - opened),
        new Ratio(tiles - opened),
      ]);
    return this.money.ofChance(
      chance,
      choices,
      withVariables([], { tiles, mines, picks, rtp }),
      log,
    );
  }

  countedWin(input) {
    const round = this.readRound(input);
    const picks = input.take("picks", integerType(1, round.tiles - round.mines));
    return this.win(round, picks, this.readRtp(input), unlogged);
  }

  settle(outcome, round, { opened, rtp }, log) {
    const hit = opened.find((tile) => outcome.includes(tile));
    log("bet", hit === undefined ? "every tile opened is safe" : `tile ${hit} is a mine`);
    return hit === undefined ? this.win(round, opened.length, rtp, log) : LOSS;
  }

  play(digests, round, bet, log) {
    const outcome = this.layout(digests, round, log);
    const cells = countUp(round.tiles, this.first).map((tile) => ({
      label: String(tile),
      drawn: outcome.includes(tile),
      picked: bet?.opened.includes(tile) ?? false,
    }));
    const result = bet && this.settle(outcome, round, bet, log);
    return { outcome, view: { kind: "board", cells, hazards: true }, result };
  }
}
