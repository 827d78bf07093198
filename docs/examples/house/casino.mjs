// A made-up house with five games, whose rules are in specs/. It shares no code with the oracle.
import { createHmac } from "node:crypto";

const hmac = (key, message) => createHmac("sha256", key).update(message).digest();

/** A round's source of chance: each call gives a whole number below n. */
function drawer(server, client, nonce) {
  let at = 0;
  return (n) => {
    const digest = hmac(server, [client, nonce, Math.floor(at / 8)].join("|"));
    return Math.floor((digest.readUInt32BE(4 * (at++ % 8)) * n) / 2 ** 32);
  };
}

export const roll = (server, client, nonce) => drawer(server, client, nonce)(10001) / 100;

export function dicePayout(roll, side, target, stake) {
  const wins = side === "over" ? roll > target : roll < target;
  const hundredths = Math.round(target * 100);
  return wins ? (stake * 9700) / (side === "over" ? 10000 - hundredths : hundredths) : 0;
}

export const spin = (server, client, nonce) => drawer(server, client, nonce)(37);

export const roulettePayout = (pocket, numbers, stake) =>
  numbers.includes(pocket) ? (stake * 36) / numbers.length : 0;

const TOWERS = { easy: [3, 4], medium: [2, 3], hard: [1, 2], expert: [1, 3], master: [1, 4] };

export function tower(server, client, nonce, difficulty) {
  const [safe, columns] = TOWERS[difficulty];
  const below = drawer(server, client, nonce);
  return Array.from({ length: 9 }, () => {
    const left = [...Array(columns).keys()];
    return new Set(Array.from({ length: safe }, () => left.splice(below(left.length), 1)[0]));
  });
}

export function towerPayout(rows, difficulty, picks, stake) {
  const [safe, columns] = TOWERS[difficulty];
  const wins = picks.every((column, row) => rows[row].includes(column));
  return wins ? stake * 0.97 * (columns / safe) ** picks.length : 0;
}

export function flips(server, client, nonce, count) {
  const below = drawer(server, client, nonce);
  return Array.from({ length: count }, () => ["moon", "sun"][below(2)]);
}

export function crashPoint(hash, salt) {
  const word = hmac(hash, salt).readUInt32BE(0);
  return Math.max(100, Math.floor((2 ** 32 / (word + 1)) * 0.97 * 100)) / 100;
}
