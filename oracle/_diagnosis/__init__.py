"""Why a run failed, as far as the observed answers prove it."""
