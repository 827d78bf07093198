// Duel's Mines, at fair-math prices.
import { demand, ratio, scheme, share, whole } from "./common.mjs";

const RTP = "1";
const TILES = 25;
const TOP_WORD = 0xffffffff;

const { digest, operations } = scheme((seed) => {
  demand(/^([0-9a-f]{2})+$/i.test(seed), "the server seed must be hex");
  return Buffer.from(seed, "hex");
}, ":");

function indexBelow(n, input, step) {
  for (let cursor = step; ; cursor++) {
    const bytes = digest(input, cursor);
    for (let at = 0; at < bytes.length; at += 4) {
      const word = bytes.readUInt32BE(at);
      if (word < TOP_WORD - (TOP_WORD % n)) return word % n;
    }
  }
}

/** For each pick, [safe tiles left, tiles left]. */
function odds({ mines, picks }) {
  whole(mines, "mines", 1, TILES - 1);
  whole(picks, "picks", 1, TILES - mines);
  return Array.from({ length: picks }, (_, opened) => [TILES - mines - opened, TILES - opened]);
}

const survival = (input) => odds(input).reduce((chance, [safe, left]) => (chance * safe) / left, 1);

export default {
  ...operations,
  "mines.survival": survival,
  "mines.multiplier": (input) => share(input.rtp ?? RTP, "rtp") / survival(input),
  "mines.payout"(input) {
    share(input.rtp ?? RTP, "rtp");
    demand(Number(input.stake) >= 0, "the stake must be at least 0");
    const factors = odds(input).map(([safe, left]) => [BigInt(left), BigInt(safe)]);
    const [top, bottom] = [ratio(input.stake), ratio(input.rtp ?? RTP), ...factors].reduce(
      ([a, b], [c, d]) => [a * c, b * d],
    );
    const cents = (200n * top + bottom) / (2n * bottom); // half-up
    return `${cents / 100n}.${String(cents % 100n).padStart(2, "0")}`;
  },
  "mines.layout"(input) {
    const slots = [...Array(TILES).keys()];
    for (let n = TILES; n > 1; n--) {
      const j = indexBelow(n, input, TILES - n);
      [slots[n - 1], slots[j]] = [slots[j], slots[n - 1]];
    }
    return slots.slice(0, whole(input.mines, "mines", 1, TILES - 1));
  },
};
