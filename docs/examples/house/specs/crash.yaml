extends: [crash/stake, house.yaml]
