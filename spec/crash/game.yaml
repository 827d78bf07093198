# One point is shared by all players. It is cut to hundredths, and is at least 1.00.
# A bet wins, and pays its target, when the point reaches the target.
outcome: {kind: curve, decimals: 2}
pay: {kind: target}
min: 1.00
targets: {min: 1.01, max: 1000000, step: 0.01}

# Operators compute in binary64, and exact arithmetic gives the same on every published round.
# So the oracle is exact, and no case lies where the two could part.
arithmetic: either
