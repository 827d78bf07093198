// Video Poker.

import { Rejection, listType } from "./inputs.js";
import { countUp, groupSizes, tally } from "./lists.js";
import { ZERO } from "./numbers.js";
import { CardGame, areAlike, highRankOf, isStraight, suitOf } from "./shoe.js";

const PAIR_NAMES =
  "twos threes fours fives sixes sevens eights nines tens jacks queens kings".split(" ");

/** The name of every hand that five cards are, in the order in which a paytable is tried. */
function pokerHands(cards) {
  const ranks = cards.map(highRankOf);
  const pattern = groupSizes(ranks).join("");
  const [main, kicker] = [...tally(ranks)].sort((a, b) => b[1] - a[1]).map(([rank]) => rank);
  const [isFlush, isFour, isPair] = [areAlike(cards, suitOf), pattern === "41", pattern === "2111"];
  const hands = [
    ["royal_flush", isFlush && isStraight(cards) && Math.min(...ranks) === 10],
    ["straight_flush", isFlush && isStraight(cards)],
    ["four_aces_with_kicker", isFour && main === 14 && kicker <= 4],
    ["four_twos_to_fours_with_kicker", isFour && main <= 4 && (kicker <= 4 || kicker === 14)],
    ["four_aces", isFour && main === 14],
    ["four_twos_to_fours", isFour && main <= 4],
    ["four_jacks_to_kings", isFour && main >= 11 && main <= 13],
    ["four_of_a_kind", isFour],
    ["full_house", pattern === "32"],
    ["flush", isFlush],
    ["straight", isStraight(cards)],
    ["three_of_a_kind", pattern === "311"],
    ["two_pair", pattern === "221"],
    ["pair_of_aces", isPair && main === 14],
    ...PAIR_NAMES.map((name, at) => [`${name}_or_better`, isPair && main >= at + 2]).reverse(),
  ];
  return hands.filter(([, holds]) => holds).map(([name]) => name);
}

export class Poker extends CardGame {
  constructor(spec, source) {
    super(spec, source);
    this.replacesByPlace = spec.choice("replacement") === "by-place";
  }

  /** A player who leaves this out holds nothing. */
  readChoices(input, options) {
    const type = listType(this.cardType, { min: 0, max: 5 }, { areDistinct: true });
    return input.take("held", type, options) ?? [];
  }

  deal(next, held, log) {
    const dealt = countUp(5, 1).map((place) => next(`dealt to place ${place}`));
    const stranger = held.find((card) => !dealt.includes(card));
    if (stranger) throw new Rejection("held", `${stranger} is not in the hand, ${dealt.join(" ")}`);
    const hold = held.length ? `holding ${held.join(" ")}` : "holding nothing";
    log("hold", hold);
    const lastDiscard = dealt.map((card) => held.includes(card)).lastIndexOf(false);
    const outcome = dealt.map((card, at) => {
      if (!held.includes(card)) return next(`replacing ${card} in place ${at + 1}`);
      if (this.replacesByPlace && at < lastDiscard) next("which is passed over");
      return card;
    });
    const table = this.pay.section("table");
    const hand = pokerHands(outcome).find((name) => table.has(name));
    log("hand", hand ?? "none");
    const hands = [
      { name: "Dealt", cards: dealt, note: hold },
      { name: "Final hand", cards: outcome, note: hand?.replaceAll("_", " ") ?? "no paying hand" },
    ];
    return { outcome, hands, price: () => (hand ? table.number(hand) : ZERO) };
  }
}
