extends: limbo/stake
title: Stake Limbo, as real bets settle
assumptions:
  zero-draw: none
  settling-formula:
    text: >-
      Real bets settle by this formula: all 13,437 unclamped results in one player's archives are
      2^24 ÷ n × 0.99 for a whole n. Their seed is not revealed, so how n comes from it rests on
      Stake's calculator of 2026.
    applies_to: [limbo.round, limbo.from_digest]
draw: {bits: 24}
formula: floor(2**24 / (w + 1) * rtp * 100)
