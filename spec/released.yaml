# What release 2.0.0 had. These are facts of the past, so nothing is ever added here.

# Its built-in specs. A user's file cannot take one of these ids, but it may keep a later one.
specs:
  cards: [duel, duel-poker, stake, stake-poker]
  chicken: [housebets, stake, stake-pump]
  crash: [bcgame, bustabit, bustabit-2018, duel, roobet-25, roobet-33, stake]
  diamonds: [stake]
  dice: [duel, liqd, stake]
  flip: [stake]
  gacha: [arknights-limited, arknights-single, arknights-spark, blue-archive, endfield-operator, genshin-character,
    genshin-path, genshin-radiance, genshin-weapon, limbus, star-rail-character, star-rail-light-cone,
    wuthering-waves, zenless-engine]
  keno: [duel, housebets, stake]
  limbo: [betkyo, betkyo-exact, duel, housebets, liqd, stake, stake-2020, stake-2026]
  mines: [duel, duel-live, housebets, liqd, liqd-wallet, stake]
  plinko: [duel, stake]
  roulette: [stake]
  tower: [stake]
  wheel: [stake]

# The keys of each family, in that release's spelling. In a file that uses no others, a key without
# effect is a warning and not an error. A list holds a key's choices, and '*' stands for any name.
keys:
  gacha:
    id: text
    extends: text
    game: text
    title: text
    sources: text
    assumptions:
      '*': {text: text, applies_to: text}
    seeds: &seeds
      key: [text, hex]
      commitment: [text, hex]
      message: text
      hash: [sha256, sha512]
      commitment_hash: [sha256, sha512]
    model: [exchange, pity, rules]
    items: &names
      '*': {rate: text, featured: text, duplicates: text}
    players:
      '*':
        items: *names
        once_complete:
          '*': *names
    exchange: text
    currency: {name: text, per_pull: text}
    publish:
      server_seed: text
      client_seed: text
      trials: text
      quantiles: text
      banners:
        '*': {'*': text}
      simulate:
        banner:
          '*': {'*': text}
        trials: text
    base: text
    first_raised: text
    step: text
    certain: text
    wanted: text
    guarantee: text
    counters: {'*': text}
    each_pull: {'*': text}
    rare:
      base: text
      certain: text
      certain_if: text
      raise: {'*': text}
    rules:
      if: text
      chance: text
      get: text
      set: {'*': text}
    bonus: {get: text, at: text, every: text, tries: text, chance: text}
    batch: text
  limbo:
    id: text
    extends: text
    game: text
    title: text
    sources: text
    assumptions:
      '*': {text: text, applies_to: text}
    seeds: *seeds
    rtp: text
    draw: &draw
      bits: text
      skip_from: text
      modulo: text
      round: &rounding
        mode: [floor, ceiling, half-up, half-down, half-even]
        places: text
        digits: text
    arithmetic: [exact, binary64, either]
    formula: text
    decimals: text
    min: text
    max: text
    edge: [formula, comparison]
    targets: {min: text, max: text, step: text}
    payout: &bounds
      min: text
      max: text
      round: *rounding
    publish:
      server_seed: text
      client_seed: text
      targets: text
      buckets: text
      stakes: text
      chase: {targets: text, rounds: text}
      martingale: {target: text, losses: text}
  mines:
    id: text
    extends: text
    game: text
    title: text
    sources: text
    assumptions:
      '*': {text: text, applies_to: text}
    seeds: *seeds
    rtp: text
    boards: text
    first_tile: text
    layout:
      words: [per-step, stream]
      bits: text
      accept_below: text
      index: text
      selection: [swap-from-end, swap-from-start, remove, redraw]
    multiplier:
      per_pick:
        chance: *rounding
        running: *rounding
        start: text
        formula: text
      min: text
      max: text
      round: *rounding
      formula: text
      scaling: [binary64, exact]
    payout:
      multiplier: [unrounded, rounded]
      min: text
      max: text
      round: *rounding
      formula: text
      scaling: [binary64, exact]
    arithmetic: [exact, binary64]
    publish: {server_seed: text, client_seed: text, rtps: text, stakes: text}
  curve:
    id: text
    extends: text
    game: text
    title: text
    sources: text
    assumptions:
      '*': {text: text, applies_to: text}
    seeds: &seeds2
      key: [text, hex, secret, salt]
      secret:
        field: text
        as: [text, hex]
      salt:
        field: text
        as: [text, hex, hex-then-utf8]
        default: text
      chain:
        link: [text, hex]
        end: text
      commitment: [text, hex]
      message: text
      hash: [sha256, sha512]
      commitment_hash: [sha256, sha512]
    rtp: text
    draw: *draw
    arithmetic: [exact, binary64, either]
    formula: text
    decimals: text
    min: text
    max: text
    edge: [formula, comparison]
    targets: {min: text, max: text, step: text}
    payout: *bounds
    outcome:
      kind: [curve]
      instant: text
    pay:
      kind: [target]
    publish: {server_seed: text, client_seed: text, targets: text, buckets: text, stakes: text}
  draws:
    id: text
    extends: text
    game: text
    title: text
    sources: text
    assumptions:
      '*': {text: text, applies_to: text}
    seeds: *seeds2
    fields:
      '*':
        min: text
        max: text
        one_of:
          '*': {'*': text}
        default: text
    draw:
      below: text
      count: text
      rows: text
      selection: [repeat, redraw, swap-from-end, swap-from-start, remove]
      words: [per-step, stream]
      bits: text
      accept_below: text
      index: text
    outcome:
      kind: [one, sum, least, list, set, curve]
      first: text
      decimals: text
      labels: text
      weights: text
    pay:
      kind: [table, chance, fixed]
      of: [outcome, hits, pattern, sum, least]
      by: text
      table: any
      backs: [side, band, steps, one, numbers, picks]
      rtp: text
      out_of: text
      targets: {min: text, max: text, step: text}
      ties: [lose, win]
      sides: [over, under]
      drawn: [safe, hazards]
      field: text
      sizes: {min: text, max: text}
    multiplier: *bounds
    payout:
      multiplier: [unrounded, rounded]
      min: text
      max: text
      round: *rounding
    publish: {server_seed: text, client_seed: text, stakes: text}
