extends: [dice/stake, house.yaml]
