extends: [flip/stake, house.yaml]
outcome: {labels: [moon, sun]}
