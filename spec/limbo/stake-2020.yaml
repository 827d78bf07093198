extends: limbo/stake
title: Stake Limbo, as its calculator worked in 2020
assumptions:
  zero-draw: none
formula: floor(10**8 / (floor(u * 10**8) + 1) * rtp * 100)
