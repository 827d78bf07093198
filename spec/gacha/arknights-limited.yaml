extends: gacha/genshin-character
title: Arknights limited banner (gacha/arknights-spark adds the exchange)
assumptions:
  fitted-ramp: none
  capturing-radiance: none
  no-exchange: The banner's exchange is left out.

currency: {name: orundum, per_pull: 600}  # the in-game price, not part of the model

base: 2%
first_raised: 51
step: 2%
certain: 99
wanted: 35%
guarantee: false  # so there is no maximum

publish:
  banners:
    - {copies: 1}
    - {copies: 2}
    - {copies: 7}
    - {copies: 1, pity: 50}
    - {copies: 2, pity: 40}
  simulate:
    - {banner: {copies: 1}, trials: 20000}
    - {banner: {copies: 1, pity: 50}, trials: 50000}
    - {banner: {copies: 2, pity: 40}, trials: 10000}
