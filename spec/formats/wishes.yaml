title: a gacha wish history
recognise:
  - [gacha_type, item_id]  # UIGF, and the games' own records
  - [gacha_type, rank_type]
  - [名称, 星级]
  - [time, name, rarity]
refuse: >-
  it has no seeds, so there is nothing to check its pulls against.
  `odds-oracle table gacha` gives the odds of a banner
