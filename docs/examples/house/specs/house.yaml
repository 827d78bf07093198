# A fragment: what all of this house's games share. Each takes the keys that mean something to it.
seeds:
  message: "{client_seed}|{nonce}|{cursor}"
  salt: {default: our public salt}  # for Crash, whose round all players share
rtp: 97%
