game: gacha
model: rules
title: Arknights limited banner, with its exchange
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  exchange: Every 300 pulls buy the limited operator, as late as possible, and never the partner.

currency: {name: orundum, per_pull: 600}  # the in-game price, not part of the model

rare: {base: 2%, raise: {51: 2%}}
rules:
  - {chance: 35%, get: limited}
  - {chance: 35%, get: partner}
bonus: [{every: 300, get: [limited]}]

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {limited: 1}}
    - {want: {limited: 2}}
    - {want: {limited: 6}}
    - {want: {limited: 1}, start: {pity: 50}}
    - {want: {limited: 2}, start: {pity: 40, pulls: 250}}
  simulate:
    - {banner: {want: {limited: 1}}, trials: 20000}
    - {banner: {want: {limited: 1}, start: {pity: 50, pulls: 280}}, trials: 50000}
    - {banner: {want: {limited: 2}, start: {pity: 40}}, trials: 10000}
