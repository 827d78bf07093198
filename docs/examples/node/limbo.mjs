// Betkyo's Limbo.
import { demand, scheme, uniform, whole } from "./common.mjs";

const RTP = 0.99;
const { digest, operations } = scheme((seed) => seed, "-");

function shown(bytes) {
  const hundredths = Math.floor((RTP / (1 - uniform(bytes))) * 100);
  return Math.min(Math.max(hundredths, 100), 1_000_000) / 100;
}

function onGrid(text, name) {
  demand(/^[0-9]+(\.[0-9]{1,2}0*)?$/.test(text), `${name} must be a whole number of hundredths`);
  return Number(text);
}

function targetOf({ target }) {
  const value = onGrid(target, "the target");
  demand(value >= 1.01 && value <= 10_000, "the target must be from 1.01 to 10,000");
  return value;
}

/** The chance that the number shown is at least x. */
const reaching = (x) => (x <= 1 ? 1 : x > 10_000 ? 0 : RTP / x);
const logOfNoWin = (input) => whole(input.rounds, "rounds", 0) * Math.log1p(-reaching(targetOf(input)));

export default {
  ...operations,
  "limbo.round": (input) => shown(digest(input)),
  "limbo.from_digest"({ digest }) {
    demand(/^[0-9a-f]{64}$/i.test(digest), "a digest is 64 hex digits");
    return shown(Buffer.from(digest, "hex"));
  },
  "limbo.payout"(input) {
    const [target, stake] = [targetOf(input), Number(input.stake)];
    demand(stake >= 0, "the stake must be at least 0");
    return Number(input.multiplier) >= target ? stake * target : 0;
  },
  "limbo.win_chance": (input) => reaching(targetOf(input)),
  "limbo.swing": (input) => Math.sqrt(RTP * (targetOf(input) - RTP)),
  "limbo.bucket"({ low, high }) {
    const [from, to] = [onGrid(low, "low"), high === null ? Infinity : onGrid(high, "high")];
    demand(from < to, "high must be above low");
    return reaching(from) - reaching(to);
  },
  "limbo.chase": (input) => -Math.expm1(logOfNoWin(input)),
  "limbo.losing_run": (input) => Math.exp(logOfNoWin(input)),
};
