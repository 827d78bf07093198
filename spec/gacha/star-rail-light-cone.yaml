extends: gacha/genshin-character
title: "Honkai: Star Rail light cone banner"
assumptions:
  fitted-ramp: none
  capturing-radiance: none

currency: {name: stellar jade, per_pull: 160}  # the in-game price, not part of the model

base: 0.8%
first_raised: 66
step: 7%
certain: 80
wanted: 78.125%
guarantee: true

publish:
  banners:
    - {copies: 1}
    - {copies: 2}
    - {copies: 7}
    - {copies: 1, guaranteed: true}
    - {copies: 1, pity: 65}
    - {copies: 2, pity: 40, guaranteed: true}
  simulate:
    - {banner: {copies: 1}, trials: 20000}
    - {banner: {copies: 1, pity: 65, guaranteed: true}, trials: 50000}
    - {banner: {copies: 2, pity: 40}, trials: 10000}
