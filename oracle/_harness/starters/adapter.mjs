// An odds-oracle adapter. Check it with:
//   odds-oracle check --spec limbo/betkyo -- node adapter.mjs
import { createHmac } from "node:crypto";
import { createInterface } from "node:readline";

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

// To offer another operation, add a function that takes its input.
const operations = { "limbo.round": limboRound };
// Set this to true once your code throws a RangeError on invalid input, to run the invalid tier.
const rejects = false;

async function replyTo({ op, input }) {
  if (op === "hello") return { output: { name: "my-adapter", ops: Object.keys(operations), rejects } };
  if (!(op in operations)) return { unsupported: op };
  try {
    return { output: (await operations[op](input)) ?? null };
  } catch (error) {
    return error instanceof RangeError ? { reject: error.message } : { error: String(error) };
  }
}

console.log = console.error; // so that a log line in your code does no harm
const bigAsText = (_, value) => (typeof value === "bigint" ? String(value) : value);
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = { seq: request.seq, ...(await replyTo(request)) };
  process.stdout.write(JSON.stringify(reply, bigAsText) + "\n");
}
