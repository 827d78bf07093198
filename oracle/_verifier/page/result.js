// The result of one round.
import { MOST_CHAIN_LINKS, stopWalk } from "./chain.js";
import { byId, definition, element, fill, inDigits, say } from "./dom.js";
import { drawing } from "./drawing.js";
import { linkTo } from "./link.js";

const MOST_STEPS_UNFOLDED = 60;
const LONG_TEXT = 24;
const PARTS = [
  "commitment-status",
  "drawing",
  "outcome",
  "multiplier",
  "payout",
  "remarks",
  "notes",
  "guesses",
  "steps",
  "copied",
];

/** An outcome as plain text. A single value is spelt as in the operations. */
export const outcomeText = ({ outcome, text }) =>
  typeof outcome === "object" ? text : String(outcome);

/** Takes the result away, and says why there is none. */
export function withdrawResult(reason) {
  stopWalk();
  for (const id of PARTS) fill(byId(id));
  byId("link").removeAttribute("href");
  byId("result").hidden = true;
  say(byId("waiting"), reason);
  say(byId("announcement"), "");
}

export function showResult(verdict, spec, form) {
  const { bet, commitment, notes, steps, view } = verdict;
  const isLinked = form.controls.get("commitment")?.isLinked;
  const status = commitmentStatus(commitment, isLinked);
  const outcomeName = verdict.outcome === null ? "Cards in the order drawn" : "Outcome";
  withdrawResult("");
  showStatus(status, commitment?.hash);
  // A link leads straight to the result, and on a phone the form's notices are then out of sight.
  fill(
    byId("remarks"),
    [byId("link-notice").textContent, ...form.remarks()].filter(Boolean).map(notice),
  );
  offerWalk(form.chain);
  fill(byId("drawing"), drawing(view, form.game.name));
  fill(byId("outcome-name"), outcomeName);
  showFigure("outcome", outcomeText(verdict));
  showFigure("multiplier", bet?.multiplier);
  showFigure("payout", bet?.payout);
  fill(byId("notes"), notes.map(notice));
  showOpenPoints(spec.assumptions, bet ? ["outcome", "payout"] : ["outcome"]);
  fill(
    byId("steps"),
    steps.map(({ label, text }) => definition([label, text])),
  );
  byId("working").open = steps.length <= MOST_STEPS_UNFOLDED;
  byId("link").href = linkTo(spec.id, form.input());
  byId("result").hidden = false;
  const paid = bet?.payout ? ` Payout: ${bet.payout}.` : "";
  say(
    byId("announcement"),
    `${status.heading}. ${outcomeName}: ${outcomeText(verdict).slice(0, 200)}.${paid}`,
  );
}

function offerWalk(chain) {
  byId("walk-form").hidden = !chain;
  byId("walk-end").placeholder = chain?.end ?? "";
  fill(
    byId("walk-help"),
    chain?.end
      ? "Leave it blank for the published end, which can take minutes to reach. Or enter"
      : "Enter the hash that the house published before its first game, or",
    " the hash of a game that you saw before this one.",
  );
}

/** Shows where a walk along the chain has led. `links` is null if it did not reach `end`. */
export function showWalk(form, end, links) {
  const { chain } = form;
  const isPlaced = links !== null && end === chain.end;
  const game = isPlaced && chain.gameNumber(links);
  const reason = isPlaced && chain.whyUncovered(game, form.input());
  if (reason) {
    const why = `This is game ${inDigits(game)} of the published chain. These rules give no outcome for that stretch of games: ${reason}.`;
    withdrawResult(why);
    say(byId("announcement"), why);
    byId("result-heading").focus();
    return;
  }
  const status = walkStatus(links, isPlaced);
  showStatus(status, end);
  say(byId("announcement"), `${status.heading}.`);
  if (links === null) return;
  const [unwalked, ...unplaced] = chain.source.notes();
  const settled = isPlaced ? [unwalked, ...unplaced] : [unwalked];
  for (const note of [...byId("notes").children]) {
    if (settled.includes(note.textContent)) note.remove();
  }
}

function walkStatus(links, isPlaced) {
  if (links === null) {
    const why = `The game may be on another chain, or further along. ${inDigits(MOST_CHAIN_LINKS)} links did not lead to this hash:`;
    return statusOf("unchecked", "The chain's end was not reached", why);
  }
  const after = `After ${inDigits(links)} ${links === 1 ? "link" : "links"}, this game's hash leads to`;
  return isPlaced
    ? statusOf("holds", "The chain holds", `${after} the published end:`)
    : statusOf("holds", "The chain reaches your hash", `${after} the one that you entered:`);
}

const notice = (text) => element("p", { class: "notice" }, text);

function showStatus({ state, heading, explanation }, hash) {
  fill(
    byId("commitment-status"),
    element("strong", {}, heading),
    element("p", {}, explanation),
    hash && element("code", {}, hash),
  ).className = state;
}

function showOpenPoints(assumptions, shownParts) {
  const open = assumptions.filter(({ leavesOpen }) => shownParts.includes(leavesOpen));
  fill(
    byId("guesses"),
    open.map(({ text }) => element("li", {}, text)),
  );
  byId("open-points").hidden = open.length === 0;
}

function showFigure(id, text) {
  fill(byId(id), text).classList.toggle("long", text?.length > LONG_TEXT);
  byId(id).parentNode.hidden = !text;
}

const statusOf = (state, heading, explanation) => ({ state, heading, explanation });

function commitmentStatus(commitment, isLinked) {
  if (commitment === null) {
    const why =
      "This game's hash is a link of a chain, which you can follow back to the end that was published before play.";
    return statusOf("unchecked", "The chain was not checked", why);
  }
  if (commitment.matches === null) {
    const how = "Enter the hash that you were shown before you played. It should be this one:";
    return statusOf("unchecked", "The commitment was not checked", how);
  }
  if (commitment.matches) {
    const what = isLinked
      ? "The revealed seed gives the hash in the link. Make sure that you were shown this same hash before you played:"
      : "The revealed seed gives the hash that you entered:";
    return statusOf("holds", "The commitment holds", what);
  }
  const advice =
    "Check the game, that each seed is the revealed one, and that the hash was shown for those seeds. They give this hash:";
  return statusOf("differs", "The commitment does not match", advice);
}

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(byId("link").href);
    say(byId("copied"), "Copied.");
  } catch {
    say(byId("copied"), "The browser did not allow that. Copy the page's address instead.");
  }
}
