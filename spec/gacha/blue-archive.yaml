game: gacha
model: rules
title: Blue Archive banner, with its exchange
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  exchange: Every 200 pulls buy the student, as late as possible.

currency: {name: pyroxene, per_pull: 120}  # the in-game price, not part of the model

rules: [{chance: 0.7%, get: student}]
bonus: [{every: 200, get: any}]

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the draw's number, from 0

publish:
  server_seed: server
  client_seed: client
  banners:
    - {want: {student: 1}}
    - {want: {student: 2}}
    - {want: {student: 3}}
    - {want: {student: 1}, start: {pulls: 150}}
  simulate:
    - {banner: {want: {student: 1}}, trials: 20000}
    - {banner: {want: {student: 2}, start: {pulls: 150}}, trials: 10000}
