game: gacha
model: rules
title: Wuthering Waves character banner
sources:
  - "The community model in GGanalysis 0.5.0, https://github.com/OneBST/GGanalysis"
assumptions:
  community-model: These rules are a community model, not the publisher's statement.
  fitted-ramp: Players fitted the rise of the chance before the certain pull to their records.

currency: {name: astrite, per_pull: 160}  # the in-game price, not part of the model

counters: {guaranteed: 0}
rare: {base: 0.8%, raise: {66: 4%, 71: 8%, 76: 10%}, certain: 79}
rules:
  - {if: guaranteed, get: character, set: {guaranteed: 0}}
  - {chance: 50%, get: character}
  - {set: {guaranteed: 1}}
meanings:
  guaranteed: 1 if the last rare item was not the character, and 0 otherwise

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
    - {want: {character: 1}, start: {pity: 65}}
    - {want: {character: 2}, start: {pity: 60, guaranteed: 1}}
  simulate:
    - {banner: {want: {character: 1}}, trials: 20000}
    - {banner: {want: {character: 1}, start: {pity: 65, guaranteed: 1}}, trials: 50000}
    - {banner: {want: {character: 2}, start: {pity: 40}}, trials: 10000}
