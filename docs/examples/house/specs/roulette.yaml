extends: [roulette/stake, house.yaml]
rtp: 36/37
