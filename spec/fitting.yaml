# What `audit` and the diagnosis try in a spec that does not give the answers seen. RTPs, roundings,
# bounds and paytable cells are also read off those answers.

# Each list holds the choices for one step of hashing. A scheme takes at most one from each list.
seeds:
  - - {message: "{client_seed}:{nonce}:{cursor}"}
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
  - [{key: text}, {key: hex}]
  - [{hash: sha256}, {hash: sha512}]

shared_seeds:
  - [{key: secret, message: "{salt}"}, {key: salt, message: "{secret}"}]
  - [{secret: {as: text}}, {secret: {as: hex}}]
  - [{hash: sha256}, {hash: sha512}]

commitments:
  - [{commitment: text}, {commitment: hex}]
  - [{commitment_hash: sha256}, {commitment_hash: sha512}]

# A choice that only spells one of these out changes nothing.
seed_defaults: {hash: sha256, commitment_hash: sha256}

# The fields of a spec's own message are also joined with each of these, with and without the cursor.
separators: [":", "-", "", ",", "|", "_", ".", " "]

# For payouts that a constant cannot be solved from: they are coarsely rounded, or an edge changes
# who wins and no amount.
usual:
  rtp: [100%, 99.9%, 99.5%, 99%, 98%, 97%, 96%, 95%]
