game: gacha
model: rules
title: Genshin Impact weapon banner from version 5.0, with the Epitomized Path
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  fitted-ramp: Players fitted the rise of the chance before the certain pull to their records.
  fate-point: One fate point guarantees the chosen weapon.

currency: {name: primogems, per_pull: 160}  # the in-game price, not part of the model

counters: {guaranteed: 0, fate: 0}
rare: {base: 0.7%, raise: {63: 7%}, certain: 77}
rules:
  - {if: fate == 1, get: weapon, set: {fate: 0, guaranteed: 0}}
  - {if: guaranteed, chance: 50%, get: weapon, set: {fate: 0, guaranteed: 0}}
  - {if: guaranteed, set: {fate: fate + 1, guaranteed: 0}}
  - {chance: 37.5%, get: weapon, set: {fate: 0}}
  - {chance: 37.5%, set: {fate: fate + 1}}  # the other featured weapon
  - {set: {fate: fate + 1, guaranteed: 1}}
meanings:
  guaranteed: 1 if the last rare item was not a featured weapon, and 0 otherwise
  fate: the fate points, so 1 if the last rare item was not the chosen weapon

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {weapon: 1}}
    - {want: {weapon: 2}}
    - {want: {weapon: 5}}
    - {want: {weapon: 1}, start: {pity: 62, fate: 1}}
    - {want: {weapon: 2}, start: {pity: 30, guaranteed: 1}}
  simulate:
    - {banner: {want: {weapon: 1}}, trials: 20000}
    - {banner: {want: {weapon: 1}, start: {pity: 62, fate: 1}}, trials: 50000}
    - {banner: {want: {weapon: 2}, start: {pity: 30, guaranteed: 1}}, trials: 10000}
