extends: crash/bustabit-2018
title: Bustabit, the present chain

seeds:
  salt:
    default: "00000000000000000001e08b7fd44f95e3e950ac65650a8031a6d5e1750e34be"
  chain:
    link: hex
    end: "567a98370fb7545137ddb53687723cf0b8a1f5e93b1f76f4a1da29416930fa59"
