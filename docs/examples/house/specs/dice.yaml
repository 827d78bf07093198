extends: dice/stake
pay: {rtp: 98%}
