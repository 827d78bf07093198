// Limbus Company's featured banners.
import { demand, ratio, scheme, share, uniform, whole } from "./common.mjs";

const DEFAULTS = { identities: 0, egos: 0, announcers: 0, player: "new", exchange: 200 };
const KINDS = ["identities", "egos", "announcers"];
const { digest, operations } = scheme((seed) => seed, "-");
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

function wantedBy(banner) {
  demand(["new", "endgame"].includes(banner.player), "the player is new or endgame");
  whole(banner.exchange, "exchange", 1);
  const wanted = KINDS.map((kind) => whole(banner[kind], kind, 0));
  demand(total(wanted) > 0, "the banner wants nothing");
  return wanted;
}

/** For each kind of item, the [start, width] of the draws that give one still missing. */
function bands(banner, [identities, egos, announcers]) {
  const isNew = banner.player === "new";
  const [identityRate, egoRate] = isNew || egos > 0 ? [0.029, 0.013] : [0.03, 0];
  return [
    [0, identities && (identityRate * 0.5 * identities) / banner.identities],
    [identityRate, egos && (isNew ? egoRate / 2 : egoRate)],
    [identityRate + egoRate, announcers && (0.013 * 0.5 * announcers) / banner.announcers],
  ];
}

const made = (banner) => banner.start?.pulls ?? 0;
const isDone = (banner, missing, pulls) => total(missing) <= Math.floor((made(banner) + pulls) / banner.exchange);

function play(banner, draw) {
  const missing = wantedBy(banner);
  for (let pulls = 0; ; ) {
    const [hits, lastPull] = [bands(banner, missing), total(missing) * banner.exchange - made(banner)];
    let kind = -1;
    while (kind < 0 && pulls < lastPull) {
      const p = draw(pulls++);
      kind = hits.findIndex((band) => band[0] <= p && p - band[0] < band[1]);
    }
    if (kind < 0) return pulls;
    missing[kind]--;
  }
}

function remembering(compute) {
  const known = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!known.has(key)) known.set(key, compute(...args));
    return known.get(key);
  };
}

/** Entry n is the chance of finishing on pull n exactly. */
const chances = remembering((banner) => {
  if (isDone(banner, wantedBy(banner), 0)) return [1];
  const finishing = [0];
  for (let states = new Map([[wantedBy(banner).join(), 1]]); states.size > 0; ) {
    const [pulls, next] = [finishing.push(0) - 1, new Map()];
    const reach = (missing, chance) => {
      if (isDone(banner, missing, pulls)) finishing[pulls] += chance;
      else next.set(missing.join(), (next.get(missing.join()) ?? 0) + chance);
    };
    for (const [state, chance] of states) {
      const missing = state.split(",").map(Number);
      const widths = bands(banner, missing).map(([, width]) => width);
      reach(missing, chance * (1 - total(widths)));
      widths.forEach((width, kind) => width && reach(missing.map((n, k) => n - (k === kind)), chance * width));
    }
    states = next;
  }
  return finishing;
});

const moment = (banner, of) => total(chances(banner).map((chance, pulls) => chance * of(pulls)));

// Samples of different banners share their seeds, so their draws are kept.
const drawsOf = remembering(() => []);

function trial({ banner, server_seed, client_seed, nonce }) {
  const round = { server_seed, client_seed, nonce };
  const draws = drawsOf(round);
  return play(banner, (pull) => (draws[pull] ??= uniform(digest(round, pull))));
}

const repeat = (trials, one) => Array.from({ length: whole(trials, "trials", 1) }, (_, n) => one(n));

const simulate = ({ banner, trials }) => repeat(trials, () => play(banner, Math.random));

const onBanners = {
  "gacha.cdf": ({ banner, pulls }) => total(chances(banner).slice(0, whole(pulls, "pulls", 0) + 1)),
  "gacha.quantile"({ banner, q }) {
    // Rounding must not make a sum miss an exact tie, nor reach 1 before the last pull.
    if (share(q, "q") === 1) return chances(banner).length - 1;
    let sum = 0;
    return chances(banner).findIndex((chance) => (sum += chance) >= q * (1 - 1e-13));
  },
  "gacha.mean": ({ banner }) => moment(banner, (pulls) => pulls),
  "gacha.variance"({ banner }) {
    const mean = moment(banner, (pulls) => pulls);
    return moment(banner, (pulls) => (pulls - mean) ** 2);
  },
  "gacha.trial": trial,
  "gacha.sample_quantiles"({ trials, qs, ...rest }) {
    const sample = repeat(trials, (n) => trial({ ...rest, nonce: String(n) })).sort((a, b) => a - b);
    return qs.map((q) => {
      share(q, "q");
      const [top, bottom] = ratio(q);
      return sample[Math.max(1, Number((BigInt(trials) * top) / bottom)) - 1];
    });
  },
  "gacha.simulate": simulate,
  "gacha.success_rate"(input) {
    whole(input.pulls, "pulls", 0);
    return simulate(input).filter((pulls) => pulls <= input.pulls).length / input.trials;
  },
};

/** The chance of each number of pulls in hand is carried from one banner to the next. */
function planCdf({ plan, pulls }) {
  demand(plan.length > 0, "the plan is empty");
  let left = new Map([[whole(pulls, "pulls", 0), 1]]);
  for (const { spec, banner, income = 0 } of plan) {
    demand(spec === plan[0].spec, "every entry must be a Limbus banner");
    const [finishing, arriving] = [chances({ ...DEFAULTS, ...banner }), whole(income, "income", 0)];
    const next = new Map();
    for (const [saved, soFar] of left) {
      finishing.slice(0, saved + arriving + 1).forEach((chance, spent) => {
        const rest = saved + arriving - spent;
        next.set(rest, (next.get(rest) ?? 0) + soFar * chance);
      });
    }
    left = next;
  }
  return total([...left.values()]);
}

const withDefaults = (answer) => (input) => answer({ ...input, banner: { ...DEFAULTS, ...input.banner } });

export default {
  ...operations,
  "gacha.plan_cdf": planCdf,
  ...Object.fromEntries(Object.entries(onBanners).map(([op, answer]) => [op, withDefaults(answer)])),
};
