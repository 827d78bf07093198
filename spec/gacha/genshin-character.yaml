game: gacha
model: pity
title: Genshin Impact character banner (gacha/genshin-radiance adds Capturing Radiance)
sources:
  - "The community model in GGanalysis 0.4.2, https://pypi.org/project/gganalysis/"
assumptions:
  community-model: These rates are a community model, not the publisher's statement.
  fitted-ramp: Players fitted the rise of the chance before the certain pull to their records.
  capturing-radiance: Capturing Radiance is left out, because its rule is disputed.

currency: {name: primogems, per_pull: 160}  # the in-game price, not part of the model

# The k-th pull since the last rare item gives one with the chance
# base + step × max(0, k - first_raised + 1), and always at the certain pull.
base: 0.6%
first_raised: 74
step: 6%
certain: 90
wanted: 50%
guarantee: true  # after a miss, the next rare item is the wanted one

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the pull's number, from 0

publish:
  server_seed: server
  client_seed: client
  trials: 1000
  quantiles: [25%, 50%, 75%, 90%, 99%, 99.99%, 100%]
  banners:
    - {copies: 1}
    - {copies: 2}
    - {copies: 7}
    - {copies: 1, guaranteed: true}
    - {copies: 1, pity: 73}
    - {copies: 2, pity: 40, guaranteed: true}
  simulate:
    - {banner: {copies: 1}, trials: 20000}
    - {banner: {copies: 1, pity: 73, guaranteed: true}, trials: 50000}
    - {banner: {copies: 2, pity: 40}, trials: 10000}
