extends: chicken/stake
title: Stake Pump
draw: {below: 25}
