// The result of one round.
import { byId, definition, element, fill, say } from "./dom.js";
import { drawing } from "./drawing.js";

const MOST_STEPS_UNFOLDED = 60;
const LONG_TEXT = 24;
const PARTS = [
  "commitment-status",
  "drawing",
  "outcome",
  "multiplier",
  "payout",
  "notes",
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

export function showResult(verdict, game, link) {
  const { bet, commitment, notes, steps, view } = verdict;
  const [state, heading, explanation] = commitmentStatus(commitment);
  const outcomeName = verdict.outcome === null ? "Cards in the order drawn" : "Outcome";
  withdrawResult("");
  byId("commitment-status").className = state;
  fill(
    byId("commitment-status"),
    element("strong", {}, heading),
    element("p", {}, explanation),
    state !== "holds" && commitment && element("code", {}, commitment.hash),
  );
  fill(byId("drawing"), drawing(view, game.name));
  fill(byId("outcome-name"), outcomeName);
  showFigure("outcome", outcomeText(verdict));
  showFigure("multiplier", bet?.multiplier);
  showFigure("payout", bet?.payout);
  fill(
    byId("notes"),
    notes.map((note) => element("p", { class: "notice" }, note)),
  );
  fill(
    byId("steps"),
    steps.map(({ label, text }) => definition([label, text])),
  );
  byId("working").open = steps.length <= MOST_STEPS_UNFOLDED;
  byId("link").href = link;
  byId("result").hidden = false;
  const paid = bet?.payout ? ` Payout: ${bet.payout}.` : "";
  say(
    byId("announcement"),
    `${heading}. ${outcomeName}: ${outcomeText(verdict).slice(0, 200)}.${paid}`,
  );
}

function showFigure(id, text) {
  fill(byId(id), text).classList.toggle("long", text?.length > LONG_TEXT);
  byId(id).parentNode.hidden = !text;
}

/** A class, a heading and an explanation. */
function commitmentStatus(commitment) {
  if (commitment === null) {
    const why =
      "This game's hash is a link of a chain, which this page does not follow to its published end.";
    return ["unchecked", "The chain was not checked", why];
  }
  if (commitment.matches === null) {
    const how = "Enter the hash that you were shown before you played. It should be this one:";
    return ["unchecked", "The commitment was not checked", how];
  }
  if (commitment.matches) {
    return ["holds", "The commitment holds", "The revealed seed gives the hash that you entered."];
  }
  const advice =
    "Check that the seed is the revealed one, and that the hash was shown for that same seed. The seed gives this hash:";
  return ["differs", "The commitment does not match", advice];
}

export async function copyLink() {
  try {
    await navigator.clipboard.writeText(byId("link").href);
    say(byId("copied"), "Copied.");
  } catch {
    say(byId("copied"), "The browser did not allow that. Copy the page's address instead.");
  }
}
