extends: gacha/genshin-character
title: Genshin Impact weapon banner (gacha/genshin-path has all its counters)
assumptions:
  capturing-radiance: none
  fate-point: One fate point guarantees the chosen weapon.

base: 0.7%
first_raised: 63
step: 7%
certain: 77
wanted: 37.5%
guarantee: true

publish:
  banners:
    - {copies: 1}
    - {copies: 2}
    - {copies: 7}
    - {copies: 1, guaranteed: true}
    - {copies: 1, pity: 62}
    - {copies: 2, pity: 40, guaranteed: true}
  simulate:
    - {banner: {copies: 1}, trials: 20000}
    - {banner: {copies: 1, pity: 62, guaranteed: true}, trials: 50000}
    - {banner: {copies: 2, pity: 40}, trials: 10000}
