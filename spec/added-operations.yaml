# Operations that specs gained after they were released. A program that was written before then
# cannot offer them, so `check --require` asks for one only where the user names it.
#
# Each operation lists the specs that gained it, as in `gacha.plan_cdf: ["*"]`. Both may be patterns.
# A user's spec counts by its own id, and by that of any built-in spec that it extends.
added_operations:
  gacha.copies_in: ["*"]
  gacha.plan_cdf: ["*"]
  gacha.success_rate:
    - gacha/arknights-limited
    - gacha/genshin-character
    - gacha/genshin-weapon
    - gacha/limbus
    - gacha/star-rail-character
    - gacha/star-rail-light-cone
