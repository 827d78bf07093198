// The result of one round.
import { byId, definition, element, fill, say } from "./dom.js";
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
      "This game's hash is a link of a chain, which this page does not follow to its published end.";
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
