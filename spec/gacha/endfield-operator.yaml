game: gacha
model: rules
title: "Arknights: Endfield operator banner"
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  free-tries: The ten free pulls at pull 30 leave the pity alone, and are not counted as pulls.

counters: {since: 0, first: 1}
each_pull: {since: (since + 1) * first}
rare: {base: 0.8%, raise: {66: 5%}, certain: 80, certain_if: since == 120}
rules:
  - {if: since == 120, get: operator, set: {since: 0, first: 0}}
  - {chance: 50%, get: operator, set: {since: 0, first: 0}}
bonus:
  - {at: 30, tries: 10, chance: 0.4%, get: operator}
  - {every: 240, get: operator}
meanings:
  since: the pulls made on this banner until its first operator, and 0 after that
  first: 1 until this banner's first operator, and 0 after that

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {operator: 1}}
    - {want: {operator: 3}}
    - {want: {operator: 1}, start: {pity: 65, since: 65, pulls: 65}}
    - {want: {operator: 2}, start: {pity: 20, since: 20, pulls: 20}}
  simulate:
    - {banner: {want: {operator: 1}}, trials: 20000}
    - {banner: {want: {operator: 1}, start: {pity: 65, since: 65, pulls: 65}}, trials: 50000}
    - {banner: {want: {operator: 2}, start: {pity: 20, since: 20, pulls: 20}}, trials: 10000}
