game: gacha
model: rules
title: Zenless Zone Zero W-Engine banner
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  fitted-ramp: Players fitted the rise of the chance before the certain pull to their records.

currency: {name: polychrome, per_pull: 160}  # the in-game price, not part of the model

counters: {guaranteed: 0}
rare: {base: 1%, raise: {65: 6%}, certain: 80}
rules:
  - {if: guaranteed, get: engine, set: {guaranteed: 0}}
  - {chance: 75%, get: engine}
  - {set: {guaranteed: 1}}
meanings:
  guaranteed: 1 if the last rare item was not the W-Engine, and 0 otherwise

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {engine: 1}}
    - {want: {engine: 2}}
    - {want: {engine: 5}}
    - {want: {engine: 1}, start: {pity: 64}}
    - {want: {engine: 2}, start: {pity: 40, guaranteed: 1}}
  simulate:
    - {banner: {want: {engine: 1}}, trials: 20000}
    - {banner: {want: {engine: 1}, start: {pity: 64, guaranteed: 1}}, trials: 50000}
    - {banner: {want: {engine: 2}, start: {pity: 40}}, trials: 10000}
