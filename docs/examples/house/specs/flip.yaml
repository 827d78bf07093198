extends: flip/stake
outcome: {labels: [moon, sun]}
