// What the card games share: cards, the shoe, the player's actions, and the operations.

import { spellingsOf } from "./candidates.js";
import { Draw, DrawRules } from "./draws.js";
import { AMOUNT, Rejection, UNREAD, choiceType, listType } from "./inputs.js";
import { anyOf, countUp } from "./lists.js";
import { Money } from "./money.js";
import { unlogged } from "./source.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const ANY_LENGTH = { min: 0, max: 500 };

export function isCard(text) {
  return rankOf(text) > 0 && "SHDC".includes(suitOf(text));
}

/** From 1 for an ace to 13 for a king. */
export function rankOf(card) {
  return RANKS.indexOf(card.slice(0, -1)) + 1;
}

/** From 2 to 14, which is an ace. */
export function highRankOf(card) {
  return rankOf(card) === 1 ? 14 : rankOf(card);
}

export function suitOf(card) {
  return card.at(-1);
}

export function areAlike(cards, trait) {
  return cards.every((card) => trait(card) === trait(cards[0]));
}

/** Whether the ranks stand in a row, with an ace either low or high. */
export function isStraight(cards) {
  return [rankOf, highRankOf].some((rank) => {
    const ranks = cards.map(rank).sort((a, b) => a - b);
    return ranks.every((each, at) => each === ranks[0] + at);
  });
}

/** The player's actions, which are taken in order. */
export class Actions {
  taken = 0;

  constructor(list, log) {
    Object.assign(this, { list, log });
  }

  areUsedUp() {
    return this.taken === this.list.length;
  }

  /** The next action, which must be one of those allowed in this position. */
  next(allowed, position) {
    const action = this.list[this.taken++];
    if (!allowed.includes(action)) {
      const wanted = `action ${this.taken}, with ${position}, must be ${anyOf(allowed)}`;
      const message = action ? `${wanted}, not ${action}` : `the actions stop early: ${wanted}`;
      throw new Rejection("actions", message);
    }
    this.log(`action ${this.taken}`, `${action}, with ${position}`);
    return action;
  }

  end() {
    if (this.areUsedUp()) return;
    const late = `action ${this.taken + 1}, ${this.list[this.taken]},`;
    throw new Rejection("actions", `${late} comes after the round has ended`);
  }
}

/**
 * A card game adds `deal(next, choices, log)`, in which `next(purpose)` draws a card. It gives the
 * round's `outcome`, its named `hands`, and `price(bet)`, what comes back for each unit staked.
 */
export class CardGame {
  hasBets = true;

  constructor(spec, source) {
    const outcome = spec.section("outcome");
    this.pay = spec.section("pay");
    this.deck = outcome.list("labels").map((card) => card.toUpperCase());
    this.copies = outcome.integer("copies") ?? 1;
    this.cardType = choiceType(this.deck, spellingsOf(outcome));
    this.draw = new DrawRules(spec.section("draw"), spec.choice("arithmetic"));
    this.money = new Money(spec, "cell");
    this.operations = {
      round: (input) => {
        const next = this.drawnCards(source.digestsOf(input), unlogged);
        return this.deal(next, this.readChoices(input, {}), unlogged).outcome;
      },
      payout: (input) => {
        const next = this.givenCards(input.take("cards", listType(UNREAD, ANY_LENGTH)));
        const dealt = this.deal(next, this.readChoices(input, {}), unlogged);
        return this.settle(dealt, this.readBet(input), unlogged).payout(
          input.take("stake", AMOUNT),
        );
      },
    };
  }

  readChoices() {
    return {};
  }

  /** A player may leave out the choices, to see the cards. */
  readRound(input) {
    return this.readChoices(input, { optional: true });
  }

  readBet() {
    return {};
  }

  drawnCards(digests, log) {
    const picks = new Draw(this.draw, digests, log).picks(() => this.deck.length * this.copies);
    let drawn = 0;
    return (purpose) => {
      const { value: pick, done } = picks.next();
      if (done) throw new Rejection("actions", "the shoe has no card left");
      const card = this.deck[pick % this.deck.length];
      log(`draw ${++drawn}`, `${card}, ${purpose}`);
      return card;
    };
  }

  givenCards(cards) {
    const drawn = [];
    return (purpose) => {
      const place = `at draw ${drawn.length + 1}, ${purpose}`;
      if (drawn.length === cards.length) {
        throw new Rejection("cards", `${place}: cards has only ${cards.length}`);
      }
      const card = this.cardType.parse(cards[drawn.length], "cards");
      drawn.push(card);
      if (!this.draw.replaces && drawn.filter((each) => each === card).length > this.copies) {
        throw new Rejection("cards", `${place}: the shoe has no ${card} left`);
      }
      return card;
    };
  }

  settle(dealt, bet, log) {
    return this.money.ofCell(dealt.price(bet), new Map(), log);
  }

  play(digests, choices, bet, log) {
    const dealt = this.deal(this.drawnCards(digests, log), choices, log);
    const result = bet && this.settle(dealt, bet, log);
    return { outcome: dealt.outcome, view: { kind: "cards", hands: dealt.hands }, result };
  }

  /** What can be shown of a round without the player's choices. */
  firstCards(count, digests, log) {
    const next = this.drawnCards(digests, log);
    const cards = countUp(count).map(() => next("if the round reaches it"));
    const view = { kind: "cards", hands: [{ name: "In the order drawn", cards, note: "" }] };
    const notes = [
      "These are the first cards. The player's choices decide which of them are used.",
    ];
    return { outcome: null, text: cards.join(" "), view, notes };
  }
}
