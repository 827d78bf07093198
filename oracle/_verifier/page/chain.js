// A chain of hashes, and the walk along it from one game to the published end.
import { Source } from "../engine/source.js";
import { Section, withMaps } from "../engine/spec.js";
import { byId, fill, inDigits, showError } from "./dom.js";

export const MOST_CHAIN_LINKS = 20_000_000;
const LINKS_AT_A_TIME = 4000;

let nextLinks;

/** The chain of a spec's rules, or null if its rounds are on none. */
export function chainOf(rules) {
  const source = new Source(new Section(withMaps(rules)).section("seeds"));
  return source.chain && new Chain(source);
}

class Chain {
  constructor(source) {
    this.source = source;
    this.end = source.chain.has("end") ? source.chain.get("end").toLowerCase() : null;
    this.linksText = source.chain.choice("link") === "text";
  }

  /** The number of the game that is so many links from the published end. */
  gameNumber(links) {
    return (this.source.chain.integer("first_game") ?? 1) + links - 1;
  }

  /** Why the spec does not cover this game under a round's salt; or undefined, if it does. */
  whyUncovered(game, input) {
    const salt = this.source.seeds.section("salt");
    const given = input[salt.get("field") ?? "salt"];
    const hasOtherSalt = Boolean(given) && given !== salt.get("default");
    return (this.source.chain.list("uncovered") ?? [])
      .map((map) => new Section(map))
      .filter((stretch) => !(hasOtherSalt && stretch.has("unless")))
      .filter((stretch) => game >= (stretch.integer("from") ?? 0))
      .find((stretch) => game <= (stretch.integer("to") ?? Infinity))
      ?.get("reason");
  }
}

export const isWalking = () => nextLinks !== undefined;

export function stopWalk() {
  clearTimeout(nextLinks);
  nextLinks = undefined;
  fill(byId("walk-button"), "Follow the chain");
  fill(byId("walk-progress"));
  showError(byId("walk-end"), "");
}

/**
 * Walks to the end that the player gave, or else to the spec's, in slices between which the page
 * stays in use. `onEnd` is given that end, and the links to it or null if it was not reached.
 */
export function startWalk(chain, input, onEnd) {
  let hash = input[chain.source.secretField];
  const end = byId("walk-end").value.trim().toLowerCase() || chain.end;
  if (!/^[\da-f]{64}$/.test(end)) return refuseEnd("Enter a hash of 64 hex digits.");
  if (end === hash.toLowerCase())
    return refuseEnd("This is the game's own hash, not an earlier one.");

  let links = 0;
  const walkOn = () => {
    const pause = Math.min(links + LINKS_AT_A_TIME, MOST_CHAIN_LINKS);
    for (; links < pause && hash !== end; links++) hash = chain.source.previous(hash, 1);
    if (hash === end || links === MOST_CHAIN_LINKS) {
      stopWalk();
      return onEnd(end, hash === end ? links : null);
    }
    fill(
      byId("walk-progress"),
      `${inDigits(links)} links of at most ${inDigits(MOST_CHAIN_LINKS)}…`,
    );
    nextLinks = setTimeout(walkOn);
  };
  fill(byId("walk-button"), "Stop");
  walkOn();
}

function refuseEnd(message) {
  showError(byId("walk-end"), message);
  byId("walk-end").focus();
}
