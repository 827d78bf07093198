# What `audit` varies in a spec that does not reproduce a file's rounds. It also tries the other
# rounding modes, and an RTP that it estimates from the values that differ.

# Each choice is tried with each choice of the other lists.
seeds:
  - - {}
    - {message: "{client_seed}:{nonce}:{cursor}"}
    - {message: "{client_seed}:{nonce}"}
    - {message: "{client_seed}-{nonce}-{cursor}"}
    - {message: "{client_seed}-{nonce}"}
    - {message: "{client_seed},{nonce},{cursor}"}
    - {message: "{client_seed},{nonce}"}
    - {message: "{client_seed}_{nonce}_{cursor}"}
    - {message: "{client_seed}_{nonce}"}
    - {message: "{client_seed}|{nonce}|{cursor}"}
    - {message: "{client_seed}|{nonce}"}
    - {message: "{client_seed}.{nonce}"}
    - {message: "{client_seed}{nonce}{cursor}"}
    - {message: "{client_seed}{nonce}"}
    - {message: "{nonce}:{client_seed}:{cursor}"}
    - {message: "{nonce}:{client_seed}"}
    - {message: "{nonce}-{client_seed}"}
  - [{}, {key: text}, {key: hex}]
  - [{}, {hash: sha256}, {hash: sha512}]

shared_seeds:
  - [{}, {key: secret, message: "{salt}"}, {key: salt, message: "{secret}"}]
  - [{}, {secret: {as: text}}, {secret: {as: hex}}]
  - [{}, {hash: sha256}, {hash: sha512}]

commitments:
  - [{}, {commitment: text}, {commitment: hex}]
  - [{}, {commitment_hash: sha256}, {commitment_hash: sha512}]

# For an edge that changes who wins, and no amount.
rtps: [100%, 99.9%, 99.5%, 99%, 98%, 97%, 96%, 95%]
