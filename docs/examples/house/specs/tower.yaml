extends: tower/stake
pay: {rtp: 97%}
multiplier: {round: none}
payout: {multiplier: unrounded}
