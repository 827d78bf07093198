# One of 37 pockets. A chip that backs k of them pays 36 ÷ k.
draw: {below: 37}
outcome: {kind: one}
pay: {kind: chance, backs: numbers}
rtp: 36/37
