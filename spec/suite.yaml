# The suite's version, as the manifest and every report give it.
version: 1.0.0

# The spec that `verify` and `table` use without --spec.
defaults: {limbo: limbo/betkyo, mines: mines/duel, gacha: gacha/limbus}

# Case ids that were withdrawn, each with its reason: `- {id: ..., reason: ...}`.
# An id's input and answer never change; a correction retires the id and issues a new one.
retired: []
