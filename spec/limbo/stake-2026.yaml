extends: limbo/stake
title: Stake Limbo, as its calculator works in 2026
assumptions:
  zero-draw: none
draw: {bits: 24}
formula: floor(2**24 / (w + 1) * rtp * 100)
