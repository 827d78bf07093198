extends: gacha/genshin-character
title: "Honkai: Star Rail character banner"
assumptions:
  fitted-ramp: none
  capturing-radiance: none

currency: {name: stellar jade, per_pull: 160}  # the in-game price, not part of the model

base: 0.6%
first_raised: 74
step: 6%
certain: 90
wanted: 56.25%
guarantee: true

publish:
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
