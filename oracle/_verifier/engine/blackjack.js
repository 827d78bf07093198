// Blackjack.

import { Rejection, choiceType, listType } from "./inputs.js";
import { ONE, Ratio, ZERO } from "./numbers.js";
import { ANY_LENGTH, Actions, CardGame, areAlike, isStraight, rankOf, suitOf } from "./shoe.js";
import { unlogged } from "./source.js";

const BLACKJACK_ACTIONS = ["stand", "hit", "double", "split", "no_insurance", "insurance"];
const PURPOSE_OF_DEAL = { player: "the player's card", up: "the up card", hole: "the hole card" };

// For each side bet, its hands in order. They read the player's first two cards and the up card.
const SIDE_BETS = {
  perfect_pairs: {
    perfect_pair: ([a, b]) => a === b,
    coloured_pair: ([a, b]) => rankOf(a) === rankOf(b) && isRedCard(a) === isRedCard(b),
    mixed_pair: ([a, b]) => rankOf(a) === rankOf(b),
  },
  "21+3": {
    suited_trips: (cards) => areAlike(cards, rankOf) && areAlike(cards, suitOf),
    straight_flush: (cards) => isStraight(cards) && areAlike(cards, suitOf),
    three_of_a_kind: (cards) => areAlike(cards, rankOf),
    straight: isStraight,
    flush: (cards) => areAlike(cards, suitOf),
  },
};

function isRedCard(card) {
  return "HD".includes(suitOf(card));
}

function blackjackWorth(card) {
  return Math.min(rankOf(card), 10);
}

function hardTotal(cards) {
  return cards.reduce((sum, card) => sum + blackjackWorth(card), 0);
}

function isSoft(cards) {
  return cards.some((card) => rankOf(card) === 1) && hardTotal(cards) <= 11;
}

function blackjackTotal(cards) {
  return hardTotal(cards) + (isSoft(cards) ? 10 : 0);
}

function describeTotal(cards) {
  const total = blackjackTotal(cards);
  return total > 21 ? `bust at ${total}` : `${isSoft(cards) ? "soft " : ""}${total}`;
}

export class Blackjack extends CardGame {
  constructor(spec, source) {
    super(spec, source);
    this.order = spec.choices("deal");
    this.insurance = spec.choice("insurance") ?? "always";
    [this.dealer, this.double, this.split] = ["dealer", "double", "split"].map((key) =>
      spec.section(key),
    );
    const isPriced = (spot) => this.pay.section(spot).keys().length > 0;
    this.spots = ["main", ...Object.keys(SIDE_BETS).filter(isPriced)];
  }

  readChoices(input, options) {
    return input.take("actions", listType(choiceType(BLACKJACK_ACTIONS), ANY_LENGTH), options);
  }

  readBet(input) {
    return { spot: input.take("spot", choiceType(this.spots), { default: "main" }) };
  }

  deal(next, list, log) {
    const actions = new Actions(list, log);
    const dealt = { player: [], up: [], hole: [] };
    for (const place of this.order) dealt[place].push(next(PURPOSE_OF_DEAL[place]));
    const dealer = [...dealt.up, ...dealt.hole];
    const [hasNatural, dealerHasNatural] = [dealt.player, dealer].map(
      (cards) => blackjackTotal(cards) === 21,
    );
    const isOffered = { always: true, "not-to-a-natural": !hasNatural, never: false }[
      this.insurance
    ];
    const isInsured =
      rankOf(dealer[0]) === 1 &&
      isOffered &&
      actions.next(["no_insurance", "insurance"], dealt.player.join(" ")) === "insurance";

    let hands = [{ cards: [...dealt.player], stakes: 1 }];
    if (!hasNatural && !dealerHasNatural) {
      if (this.playHand(hands[0], actions, next) === "split") {
        hands = this.playSplit(dealt.player, actions, next);
      }
      actions.end();
      const areAllBust = hands.every((hand) => blackjackTotal(hand.cards) > 21);
      if (!areAllBust || this.dealer.choice("after_busts") === "draw")
        this.playDealer(dealer, next);
    }
    actions.end();

    const mainPrice = () => {
      if (dealerHasNatural) {
        const insurance = isInsured ? this.pay.number("insurance").over(new Ratio(2)) : ZERO;
        return insurance.plus(hasNatural ? ONE : ZERO);
      }
      if (hasNatural) return this.pay.number("natural");
      return new Ratio(hands.reduce((sum, hand) => sum + stakesBack(hand, dealer), 0));
    };
    const price = ({ spot }) =>
      spot === "main" ? mainPrice() : this.sidePrice(spot, [...dealt.player, dealer[0]]);
    const outcome = [dealer, ...hands.map((hand) => hand.cards)];
    const names = hands.length > 1 ? ["Dealer", "Hand 1", "Hand 2"] : ["Dealer", "Player"];
    const shown = outcome.map((cards, at) => ({
      name: names[at],
      cards,
      note: describeTotal(cards),
    }));
    return { outcome, hands: shown, price };
  }

  /** Plays a hand to its end, and gives the last action. */
  playHand(hand, actions, next) {
    const { cards } = hand;
    for (;;) {
      const allowed = ["stand", "hit"];
      if (cards.length === 2 && this.mayDouble(hand)) allowed.push("double");
      if (cards.length === 2 && !hand.isSplit && this.maySplit(cards)) allowed.push("split");
      const action = actions.next(allowed, `${cards.join(" ")} (${describeTotal(cards)})`);
      if (action === "stand" || action === "split") return action;
      cards.push(next(`the card of a ${action}`));
      if (action === "double") hand.stakes = 2;
      if (action === "double" || blackjackTotal(cards) >= 21) return action;
    }
  }

  mayDouble({ cards, isSplit }) {
    if (isSplit && this.double.choice("after_split") === "refused") return false;
    return this.double.integers("totals")?.includes(blackjackTotal(cards)) ?? true;
  }

  maySplit(cards) {
    const by = this.split.choice("by") ?? "rank";
    return by !== "never" && areAlike(cards, by === "value" ? blackjackWorth : rankOf);
  }

  playSplit(pair, actions, next) {
    const hands = pair.map((card) => ({ cards: [card], stakes: 1, isSplit: true }));
    const fill = (at) => hands[at].cards.push(next(`the second card of hand ${at + 1}`));
    const areFilledInTurn = this.split.choice("second_cards") === "in-turn";
    if (!areFilledInTurn) [0, 1].forEach(fill);
    for (const at of this.split.choice("played_first") === "second" ? [1, 0] : [0, 1]) {
      if (areFilledInTurn) fill(at);
      const endsAsAce = rankOf(pair[at]) === 1 && this.split.choice("aces") !== "played";
      const endsAt21 =
        blackjackTotal(hands[at].cards) === 21 && this.split.choice("twenty_one") !== "played";
      if (!endsAsAce && !endsAt21) this.playHand(hands[at], actions, next);
    }
    return hands;
  }

  playDealer(cards, next) {
    const standsFrom = () => (isSoft(cards) && this.dealer.choice("soft_17") === "hit" ? 18 : 17);
    while (blackjackTotal(cards) < standsFrom()) {
      cards.push(next(`the dealer's card on ${describeTotal(cards)}`));
    }
  }

  sidePrice(spot, cards) {
    const prices = this.pay.section(spot);
    const paid = Object.entries(SIDE_BETS[spot]).find(
      ([hand, holds]) => prices.has(hand) && holds(cards),
    );
    return paid ? prices.number(paid[0]) : ZERO;
  }

  /** A blank means no actions. If the round needs some, it shows its first cards instead. */
  play(digests, actions, bet, log) {
    if (actions || bet) return super.play(digests, actions ?? [], bet, log);
    const shown = this.firstCards(12, digests, log);
    const cards = [...shown.view.hands[0].cards];
    try {
      const { outcome, hands } = this.deal(() => cards.shift(), [], unlogged);
      return { outcome, view: { kind: "cards", hands } };
    } catch (error) {
      if (error instanceof Rejection) return shown;
      throw error;
    }
  }
}

/** What comes back for a hand that is no natural, against a dealer who has none. */
function stakesBack({ cards, stakes }, dealer) {
  const [total, dealersTotal] = [blackjackTotal(cards), blackjackTotal(dealer)];
  if (total > 21) return 0;
  if (dealersTotal > 21 || total > dealersTotal) return 2 * stakes;
  return total === dealersTotal ? stakes : 0;
}
