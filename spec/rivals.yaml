# Other models of a banner that calculators use. The diagnosis tries each by name, and then with
# other chances. Each has the keys that it changes in the spec; none has vectors of its own.

gacha/endfield-operator:
  endfield-without-free-pulls:
    model: Endfield without its ten free pulls at pull 30
    changes:
      bonus: [{every: 240, get: operator}]

gacha/genshin-radiance:
  radiance-reset-by-a-win:
    model: Radiance won at 50, 52.5, 75 and 100%, with a win resetting the counter to 0
    changes:
      rules:
        - {if: guaranteed, get: character, set: {guaranteed: 0}}
        - {if: radiance == 3, get: character, set: {radiance: 0}}
        - {if: radiance == 2, chance: 75%, get: character, set: {radiance: 0}}
        - {if: radiance == 1, chance: 52.5%, get: character, set: {radiance: 0}}
        - {if: radiance == 0, chance: 50%, get: character}
        - {set: {guaranteed: 1, radiance: radiance + 1}}

  # The same chances of the 50/50, with the spec's own counter.
  radiance-rising-chance:
    model: Radiance won at 50, 52.5, 75 and 100%, with a win lowering the counter as in the spec
    changes:
      rules:
        - {if: guaranteed, get: character, set: {guaranteed: 0}}
        - {if: radiance == 3, get: character, set: {radiance: 1}}
        - {if: radiance == 2, chance: 75%, get: character, set: {radiance: 1}}
        - {if: radiance == 1, chance: 52.5%, get: character, set: {radiance: 0}}
        - {if: radiance == 0, chance: 50%, get: character}
        - {set: {guaranteed: 1, radiance: radiance + 1}}
