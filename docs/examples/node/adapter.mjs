// An adapter for limbo/betkyo, mines/duel and gacha/limbus, written from the published rules.
// It shares no code with the oracle, and uses doubles except for rounded money and exact ranks.
import { Invalid } from "./common.mjs";
import gacha from "./gacha.mjs";
import limbo from "./limbo.mjs";
import mines from "./mines.mjs";

const games = { limbo, mines, gacha };
const ops = [...new Set(Object.values(games).flatMap(Object.keys))];

function replyTo({ spec, op, input }) {
  if (op === "hello") return { output: { name: "node-example", ops, rejects: true } };
  // A user's own spec has an id such as local/mine, so the operation names the game.
  const game = games[op.split(".")[0]] ?? games[spec.split("/")[0]] ?? limbo;
  try {
    return { output: game[op](input) };
  } catch (error) {
    return error instanceof Invalid ? { reject: error.message } : { error: String(error) };
  }
}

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
  console.log(JSON.stringify({ seq: request.seq, ...replyTo(request) }));
}
