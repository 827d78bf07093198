# Operations that specs gained after they were released, from 2.0.0 on. A program that was written
# before then cannot offer them, so `check --require` asks for one only where the user names it.
#
# Each operation lists the specs that gained it, as in `gacha.plan_cdf: ["*"]`. Both may be patterns.
# A user's spec counts by its own id, and by that of any built-in spec that it extends.
added_operations: {}
