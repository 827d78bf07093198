// An odds-oracle adapter. Check it with:
// <usage>
//   odds-oracle check --spec limbo/betkyo -- node adapter.mjs
// </usage>
// <example>
import { createHmac } from "node:crypto";
// </example>

// <functions>
// Returns the multiplier shown, as a number or as text; it may be async.
// The nonce is decimal text below 2^64, which a Number cannot always hold.
function limboRound({ server_seed, client_seed, nonce }) {
  // FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
  const message = `${client_seed}-${BigInt(nonce)}-0`;
  const digest = createHmac("sha256", server_seed).update(message).digest();
  const u = Number(digest.readBigUInt64BE(0)) / 2 ** 64;
  const hundredths = Math.floor((0.99 / (1 - u)) * 100);
  return Math.min(Math.max(hundredths, 100), 1_000_000) / 100;
}
// </functions>

// Each key is an operation, or a spec and an operation with a space between them.
const operations = {
  // <table>
  "limbo.round": limboRound,
  // </table>
};
// Set this to true once your code throws a RangeError on invalid input, to run the invalid tier.
const rejects = false;
// Say what your code does not do, as in domain: ["nonce < 2^53"]. Such cases count as not tested.
const limits = { domain: [], skip_flags: [], tolerance: [] };

// The rest speaks the protocol, and needs no change.

/** Throw this for a case that your code cannot take. It counts as not tested. */
class Unsupported extends Error {}

/** Decimal text, a fraction such as "36/37" or a list of them, as doubles. */
function toNumber(text) {
  if (Array.isArray(text)) return text.map(toNumber);
  return typeof text === "string" ? text.split("/").map(Number).reduce((a, b) => a / b) : text;
}

async function replyTo({ spec, op, input }) {
  if (op === "hello") {
    const ops = Object.keys(operations).map((key) => key.split(" ").at(-1));
    return { output: { name: "my-adapter", ops, rejects, ...limits } };
  }
  const operation = operations[`${spec} ${op}`] ?? operations[op];
  if (!operation) return { unsupported: `no function for ${op} under ${spec}` };
  if (typeof input.nonce === "string") input.nonce = input.nonce.replace(/^0+(?=[0-9]+$)/, "");
  try {
    return { output: (await operation(input)) ?? null };
  } catch (error) {
    if (error instanceof Unsupported) return { unsupported: error.message };
    return error instanceof RangeError ? { reject: error.message } : { error: String(error) };
  }
}

function asJson(key, value) {
  if (Buffer.isBuffer(this[key])) return this[key].toString("hex");
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...value];
  return typeof value === "bigint" ? String(value) : value;
}

const send = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr); // so that your logs do no harm

// Node's readline is not used, as from Node 24 it also ends a line at U+2028, which a seed may hold.
async function* inputLines() {
  let unread = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop();
    yield* lines;
  }
  if (unread.trim()) yield unread;
}

for await (const line of inputLines()) {
  const request = JSON.parse(line);
  send(JSON.stringify({ seq: request.seq, ...(await replyTo(request)) }, asJson) + "\n");
}
