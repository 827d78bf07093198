game: gacha
model: rules
title: Arknights banner with one featured operator
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  once-a-banner: Only once, after 150 pulls without the operator, is the next rare item the operator.

currency: {name: orundum, per_pull: 600}  # the in-game price, not part of the model

counters: {since: 0, unused: 1}
each_pull: {since: "min(since + 1, 151) * unused"}
rare: {base: 2%, raise: {51: 2%}}
rules:
  - {if: since > 150, get: operator, set: {since: 0, unused: 0}}
  - {chance: 50%, get: operator, set: {since: 0}}
meanings:
  since: the pulls on this banner since it last gave the operator, up to 151, and 0 once unused is
  unused: 1 while the guarantee after 150 pulls has not been used, and 0 after that

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {operator: 1}}
    - {want: {operator: 1}, start: {pity: 69, since: 100}}
    - {want: {operator: 2}, start: {pity: 50, since: 145}}
  simulate:
    - {banner: {want: {operator: 1}}, trials: 20000}
    - {banner: {want: {operator: 1}, start: {pity: 50, since: 140}}, trials: 50000}
