# mines/liqd is the payout as it is booked. The balance moves by the same amount, cut to 8 places.
extends: mines/liqd
title: LIQD Mines, as the wallet is credited
payout:
  round: {places: 8}
