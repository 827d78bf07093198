// Hilo.

import { Rejection, choiceType, listType } from "./inputs.js";
import { countUp } from "./lists.js";
import { ONE, Ratio, ZERO } from "./numbers.js";
import { ANY_LENGTH, Actions, CardGame, highRankOf, rankOf } from "./shoe.js";

const HILO_GUESSES = {
  higher: (turned, showing) => turned > showing,
  higher_or_same: (turned, showing) => turned >= showing,
  same: (turned, showing) => turned === showing,
  lower_or_same: (turned, showing) => turned <= showing,
  lower: (turned, showing) => turned < showing,
};

export class Hilo extends CardGame {
  constructor(spec, source) {
    super(spec, source);
    this.rank = spec.choice("ace") === "high" ? (card) => highRankOf(card) - 1 : rankOf;
    this.guesses = spec.section("guesses");
    this.mostTurned = spec.section("limits").integer("turned") ?? Infinity;
    this.mostSkips = spec.section("limits").integer("skips") ?? Infinity;
  }

  readChoices(input, options) {
    const action = choiceType([...Object.keys(HILO_GUESSES), "skip"]);
    const start = input.take("start", this.cardType, options);
    return { start, actions: input.take("actions", listType(action, ANY_LENGTH), options) };
  }

  deal(next, choices, log) {
    const actions = new Actions(choices.actions, log);
    const turned = [];
    let [fair, guesses, isLost] = [ONE, 0, false];
    while (!isLost && !actions.areUsedUp() && turned.length < this.mostTurned) {
      const showing = turned.at(-1) ?? choices.start;
      const rank = this.rank(showing);
      const offered = this.guesses.choices({ 1: "lowest", 13: "highest" }[rank] ?? "others");
      const maySkip =
        turned.length - guesses < this.mostSkips && turned.length + 1 < this.mostTurned;
      const action = actions.next(maySkip ? [...offered, "skip"] : offered, `${showing} showing`);
      turned.push(next(`turned by ${action}`));
      if (action === "skip") continue;
      const isRight = (other) => HILO_GUESSES[action](other, rank);
      guesses += 1;
      isLost = !isRight(this.rank(turned.at(-1)));
      const winning = countUp(13, 1).filter(isRight).length;
      log("guess", `${isLost ? "wrong" : "right"}; ${winning} of the 13 ranks win`);
      if (!isLost) fair = fair.times(new Ratio(13, winning));
    }
    actions.end();
    if (guesses === 0)
      throw new Rejection("actions", "a round needs a guess before it is cashed out");
    const edges = this.pay.choice("edge") === "every-guess" ? guesses : 1;
    const hands = [
      { name: "Start", cards: [choices.start], note: "" },
      { name: "Turned", cards: turned, note: isLost ? "the last guess is wrong" : "cashed out" },
    ];
    const price = () => (isLost ? ZERO : fair.times(this.money.rtp.power(BigInt(edges))));
    return { outcome: turned, hands, price };
  }

  play(digests, choices, bet, log) {
    if (!choices.actions && !bet)
      return this.firstCards(Math.min(20, this.mostTurned), digests, log);
    const missing = ["start", "actions"].find((name) => !choices[name]);
    if (missing) throw new Rejection(missing, `${missing} is needed`);
    return super.play(digests, choices, bet, log);
  }
}
