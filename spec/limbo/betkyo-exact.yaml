# Parts from limbo/betkyo on 512,858,118 of the 2**64 draws: one round in 3.6 × 10**10.
extends: limbo/betkyo
title: Betkyo Limbo in exact arithmetic
arithmetic: exact
