# One roll, shown in hundredths. A bet backs the rolls over or under a target.
draw: {below: 10001}
outcome: {kind: one, decimals: 2}
pay: {kind: chance, backs: side}
targets: {min: 0.01, max: 99.99}
