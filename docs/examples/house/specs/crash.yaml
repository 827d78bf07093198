extends: crash/stake
seeds: {salt: {default: our public salt}}
rtp: 96%
