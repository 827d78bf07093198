// Baccarat.

import { choiceType } from "./inputs.js";
import { ONE, ZERO } from "./numbers.js";
import { CardGame, areAlike, rankOf } from "./shoe.js";

const BACCARAT_SIDES = { player: "Player", banker: "Banker" };

function baccaratTotal(cards) {
  return cards.reduce((sum, card) => sum + Math.min(rankOf(card), 10), 0) % 10;
}

function isBaccaratNatural(cards) {
  return baccaratTotal(cards.slice(0, 2)) >= 8;
}

export class Baccarat extends CardGame {
  constructor(spec, source) {
    super(spec, source);
    this.order = spec.choices("deal");
    this.thirdCard = spec.section("third_card");
    this.bonus = this.pay.section("bonus");
    const bonuses = this.bonus
      .section("scale")
      .keys()
      .map((side) => `${side}_bonus`);
    this.spots = [...this.pay.section("table").keys(), ...bonuses];
  }

  readBet(input) {
    return { spot: input.take("spot", choiceType(this.spots)) };
  }

  deal(next) {
    const cards = { player: [], banker: [] };
    const { player, banker } = cards;
    for (const side of this.order) cards[side].push(next(`${BACCARAT_SIDES[side]}'s card`));
    if (![player, banker].some(isBaccaratNatural)) {
      const lists = (section, key, hand) => section.integers(key)?.includes(baccaratTotal(hand));
      if (lists(this.thirdCard, "player", player)) player.push(next("Player's third card"));
      const against = this.thirdCard.section("banker_against");
      const bankerDraws = player[2]
        ? lists(against, String(baccaratTotal(banker)), [player[2]])
        : lists(this.thirdCard, "banker", banker);
      if (bankerDraws) banker.push(next("Banker's third card"));
    }
    const hands = Object.entries(BACCARAT_SIDES).map(([side, name]) => ({
      name,
      cards: cards[side],
      note: String(baccaratTotal(cards[side])),
    }));
    return {
      outcome: [player, banker],
      hands,
      price: (bet) => this.price(bet.spot, player, banker),
    };
  }

  price(spot, player, banker) {
    const [own, other] = spot.startsWith("banker") ? [banker, player] : [player, banker];
    const margin = baccaratTotal(own) - baccaratTotal(other);
    if (spot.endsWith("_bonus")) return this.bonusPrice(spot.split("_")[0], own, margin);
    if (spot in BACCARAT_SIDES && margin === 0) return ONE;
    const isPair = (hand) => areAlike(hand.slice(0, 2), rankOf);
    const wins = {
      player: margin > 0,
      banker: margin > 0,
      tie: margin === 0,
      player_pair: isPair(player),
      banker_pair: isPair(banker),
      either_pair: isPair(player) || isPair(banker),
      perfect_pair: player[0] === player[1] || banker[0] === banker[1],
    }[spot];
    if (!wins) return ZERO;
    const isSix = spot === "banker" && baccaratTotal(banker) === 6 && this.pay.has("banker_six");
    return isSix ? this.pay.number("banker_six") : this.pay.section("table").number(spot);
  }

  bonusPrice(side, hand, margin) {
    const isNatural = isBaccaratNatural(hand);
    if (margin <= 0) return margin === 0 && isNatural ? ONE : ZERO;
    const odds = this.bonus.section("odds").number(isNatural ? "natural" : String(margin));
    return odds ? ONE.plus(odds.times(this.bonus.section("scale").number(side))) : ZERO;
  }
}
