extends: [tower/stake, house.yaml]
multiplier: {round: none}
