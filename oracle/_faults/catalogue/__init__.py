"""The fault catalogue. In each step that a fault replaces, `m` is the model."""

from oracle._faults.catalogue import gacha, limbo, mines, money, seeds

FAULTS = {
    fault.name: fault for module in (seeds, limbo, mines, money, gacha) for fault in module.FAULTS
}
