// The list of many rounds: a range of nonces, or the games before one on a chain.
import { Rejection } from "../engine/inputs.js";
import { asSentence, byId, element, fill, inDigits, say, showError } from "./dom.js";
import { linkTo } from "./link.js";
import { outcomeText } from "./result.js";

const MOST_ROUNDS = 1000;
const MILLISECONDS_AT_A_TIME = 25;

let nextBatch;

/** Whether a field holds what the player did during one round, which no other round shares. */
const isChoice = ({ part, kind }) => part === "round" && kind === "list";

export function withdrawRange() {
  clearTimeout(nextBatch);
  fill(byId("range-rows"));
  byId("range-table").hidden = true;
  say(byId("range-status"), "");
  for (const id of ["range-first", "range-count"]) showError(byId(id), "");
}

/** Offers the list that suits a game, if any does. */
export function offerRange(form) {
  const hasNonce = form.controls.has("nonce");
  const limit = `up to ${inDigits(MOST_ROUNDS)} at a time`;
  byId("range").hidden = !hasNonce && !form.chain;
  byId("range-first").parentNode.hidden = !hasNonce;
  fill(byId("range-heading"), hasNonce ? "A range of nonces" : "Earlier games on the chain");
  fill(byId("range-key"), hasNonce ? "Nonce" : "Games back");
  const hasChoices = [...form.controls.values()].some(({ field }) => isChoice(field));
  fill(
    byId("range-help"),
    hasNonce
      ? `List the outcomes of other rounds that you played with these seeds, ${limit}.`
      : `List the games before this one, ${limit}, to compare with those that you saw.`,
    hasChoices && " Each row has the cards as they come without any choice of yours.",
  );
}

/** Lists the rounds in batches, between which the page stays in use. */
export function listRange(id, form) {
  withdrawRange();
  const count = wholeNumberIn(byId("range-count"));
  if (!(count >= 1 && count <= MOST_ROUNDS)) {
    return refuse("range-count", `Give a whole number from 1 to ${inDigits(MOST_ROUNDS)}.`);
  }
  const { commitment, ...input } = form.input((field) => field.part !== "bet" && !isChoice(field));
  const first = wholeNumberIn(byId("range-first"), input.nonce);
  const hasNonce = form.controls.has("nonce");
  if (hasNonce && first === null) return refuse("range-first", "Give a whole number.");
  const rounds = hasNonce ? nonces(input, first) : earlierGames(input, form.chain);

  let listed = 0;
  const listBatch = () => {
    const until = performance.now() + MILLISECONDS_AT_A_TIME;
    try {
      do {
        const [key, round] = rounds.next().value;
        const verdict = form.game.verify(round);
        const isCommitted = commitment && commitment.toLowerCase() === verdict.commitment.hash;
        const link = linkTo(id, isCommitted ? { ...round, commitment } : round);
        byId("range-rows").append(rangeRow(key, link, verdict));
        byId("range-table").hidden = false;
      } while (++listed < count && performance.now() < until);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      say(byId("range-status"), listed ? `The list stops after ${listed}.` : "");
      if (error.field === "nonce") return refuse("range-first", asSentence(error.message));
      if (form.controls.has(error.field)) {
        return refuse(`field-${error.field}`, asSentence(error.message));
      }
      return byId("range-status").append(` ${asSentence(error.message)}`);
    }
    say(byId("range-status"), listed < count ? "Listing…" : `${inDigits(listed)} listed.`);
    if (listed < count) nextBatch = setTimeout(listBatch);
  };
  listBatch();
}

function wholeNumberIn(control, usual = "") {
  const text = control.value.trim() || usual;
  return /^\d{1,30}$/.test(text) ? BigInt(text) : null;
}

function refuse(id, message) {
  showError(byId(id), message);
  byId(id).focus();
}

function* nonces(input, first) {
  for (let nonce = first; ; nonce++) yield [nonce, { ...input, nonce: String(nonce) }];
}

function* earlierGames(input, { source }) {
  const secret = source.secretField;
  let hash = input[secret];
  for (let back = 0; ; back++) {
    yield [back, { ...input, [secret]: hash }];
    hash = source.previous(hash, 1);
  }
}

function rangeRow(key, link, verdict) {
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, element("a", { href: link }, String(key))),
    element("td", {}, outcomeText(verdict)),
  );
}
