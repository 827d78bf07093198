game: gacha
model: exchange
title: Limbus Company featured banners
sources:
  - "Gacha Odds (26 November 2024) and its simulator, https://blog.limbus.wiki/blog/gacha_odds"
assumptions:
  second-ego:
    text: >-
      The article believes that each featured E.G.O still missing keeps at least the whole featured
      share. Exactly that share is used.
    applies_to: [several-without-duplicates]
  single-pulls: No wanted Identity is a 00, so a ten-pull guarantees nothing and pulls are single.
  exchange: Exchanges are spent as late as possible. One every 120 pulls is the article's guess.
  endgame: An endgame player owns every E.G.O that is not featured.

currency: {name: lunacy, per_pull: 130}

# One draw decides a pull. Each kind of item has a band, in this order, and the start of its band
# gives a featured item. With duplicates, only the share of those still missing is progress.
items:
  identities: {rate: 2.9%, featured: 50%, duplicates: true}
  egos: {rate: 1.3%, featured: 50%, duplicates: false}
  announcers: {rate: 1.3%, featured: 50%, duplicates: true}

players:
  new: {}
  endgame:  # owns every other E.G.O
    items:
      egos: {featured: 100%}
    once_complete:
      egos:  # none is left in the pool
        identities: {rate: 3%}
        egos: {rate: 0}

# Every 200 pulls buy one featured item, chosen as late as possible.
exchange: 200

seeds:
  key: text
  message: "{client_seed}-{nonce}-{cursor}"  # the cursor is the pull's number, from 0

publish:
  server_seed: server
  client_seed: client
  trials: 1000
  quantiles: [25%, 50%, 75%, 90%, 99%, 99.99%, 100%]
  banners:
    # Ordinary featured banners
    - {identities: 1, egos: 0, announcers: 0, player: new}
    - {identities: 1, egos: 0, announcers: 0, player: endgame}
    - {identities: 2, egos: 0, announcers: 0, player: new}
    - {identities: 2, egos: 0, announcers: 0, player: endgame}
    - {identities: 0, egos: 1, announcers: 0, player: new}
    - {identities: 0, egos: 1, announcers: 0, player: endgame}
    # Walpurgis Night, without and with announcers
    - {identities: 2, egos: 1, announcers: 0, player: new}
    - {identities: 2, egos: 1, announcers: 0, player: endgame}
    - {identities: 1, egos: 2, announcers: 0, player: new}
    - {identities: 1, egos: 2, announcers: 0, player: endgame}
    - {identities: 2, egos: 1, announcers: 2, player: new}
    - {identities: 2, egos: 1, announcers: 2, player: endgame}
    - {identities: 1, egos: 2, announcers: 2, player: new}
    - {identities: 1, egos: 2, announcers: 2, player: endgame}
    # The collaboration, with the exchange at 200
    - {identities: 0, egos: 2, announcers: 0, player: new}
    - {identities: 0, egos: 2, announcers: 0, player: endgame}
    - {identities: 0, egos: 2, announcers: 1, player: new}
    - {identities: 0, egos: 2, announcers: 1, player: endgame}
    - {identities: 0, egos: 3, announcers: 0, player: new}
    - {identities: 0, egos: 3, announcers: 0, player: endgame}
    - {identities: 0, egos: 3, announcers: 1, player: new}
    - {identities: 0, egos: 3, announcers: 1, player: endgame}
    - {identities: 0, egos: 4, announcers: 0, player: new}
    - {identities: 0, egos: 4, announcers: 0, player: endgame}
    - {identities: 0, egos: 4, announcers: 1, player: new}
    - {identities: 0, egos: 4, announcers: 1, player: endgame}
    # The collaboration, with the exchange at 120
    - {identities: 0, egos: 2, announcers: 0, player: new, exchange: 120}
    - {identities: 0, egos: 2, announcers: 0, player: endgame, exchange: 120}
    - {identities: 0, egos: 2, announcers: 1, player: new, exchange: 120}
    - {identities: 0, egos: 2, announcers: 1, player: endgame, exchange: 120}
    - {identities: 0, egos: 3, announcers: 0, player: new, exchange: 120}
    - {identities: 0, egos: 3, announcers: 0, player: endgame, exchange: 120}
    - {identities: 0, egos: 3, announcers: 1, player: new, exchange: 120}
    - {identities: 0, egos: 3, announcers: 1, player: endgame, exchange: 120}
    - {identities: 0, egos: 4, announcers: 0, player: new, exchange: 120}
    - {identities: 0, egos: 4, announcers: 0, player: endgame, exchange: 120}
    - {identities: 0, egos: 4, announcers: 1, player: new, exchange: 120}
    - {identities: 0, egos: 4, announcers: 1, player: endgame, exchange: 120}
    # The smallest banner on which it matters when the exchange is spent
    - {identities: 1, egos: 1, announcers: 0, player: new}
    - {identities: 1, egos: 1, announcers: 0, player: endgame}
  simulate:
    - {banner: {identities: 1, player: new}, trials: 20000}
    - {banner: {egos: 1, player: endgame}, trials: 20000}
    - {banner: {identities: 2, player: new}, trials: 10000}
    - {banner: {identities: 2, egos: 1, announcers: 2, player: new}, trials: 10000}
    - {banner: {egos: 4, announcers: 1, player: endgame, exchange: 120}, trials: 10000}
