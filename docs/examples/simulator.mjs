// A Monte Carlo tool for gacha/genshin-character, with its own generator.

const FIRST_RAISED = 74;

function pullsNeeded({ copies, pity, guaranteed }) {
  let pulls = 0;
  while (copies > 0) {
    pulls++;
    pity++;
    if (Math.random() >= 0.006 + 0.06 * Math.max(0, pity - FIRST_RAISED + 1)) continue;
    const isWanted = guaranteed || Math.random() < 0.5;
    if (isWanted) copies--;
    [pity, guaranteed] = [0, !isWanted];
  }
  return pulls;
}

const simulate = ({ banner, trials }) => Array.from({ length: trials }, () => pullsNeeded(banner));

const operations = {
  hello: () => ({ name: "simulator", ops: ["gacha.simulate", "gacha.success_rate"] }),
  "gacha.simulate": simulate,
  "gacha.success_rate": (input) => simulate(input).filter((n) => n <= input.pulls).length / input.trials,
};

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
  const { seq, op, input } = JSON.parse(line);
  console.log(JSON.stringify({ seq, output: operations[op](input) }));
}
