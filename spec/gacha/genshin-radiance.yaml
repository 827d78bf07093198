game: gacha
model: rules
title: Genshin Impact character banner from version 5.0, with Capturing Radiance
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  fitted-ramp: Players fitted the rise of the chance before the certain pull to their records.
  radiance-counter: >-
    Players fitted the Radiance counter. It wins 6 in 11 of the 50/50s in the long run, where the
    publisher states 55%.

currency: {name: primogems, per_pull: 160}  # the in-game price, not part of the model

counters: {guaranteed: 0, radiance: 1}
rare: {base: 0.6%, raise: {74: 6%}, certain: 90}
rules:
  - {if: guaranteed, get: character, set: {guaranteed: 0}}
  - {if: radiance == 3, get: character, set: {radiance: 1}}
  - {chance: 50%, get: character, set: {radiance: "max(radiance - 1, 0)"}}
  - {set: {guaranteed: 1, radiance: radiance + 1}}
meanings:
  guaranteed: 1 if the last rare item was not the character, and 0 otherwise
  radiance: one more after each lost 50/50 and one less after each won, and at 3 the next is won

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {character: 1}}
    - {want: {character: 2}}
    - {want: {character: 7}}
    - {want: {character: 1}, start: {pity: 73}}
    - {want: {character: 2}, start: {pity: 40, radiance: 2}}
  simulate:
    - {banner: {want: {character: 1}}, trials: 20000}
    - {banner: {want: {character: 1}, start: {pity: 73, guaranteed: 1}}, trials: 50000}
    - {banner: {want: {character: 2}, start: {pity: 40, radiance: 2}}, trials: 10000}
