extends: roulette/stake
seeds: {message: "{client_seed}|{nonce}|{cursor}"}
