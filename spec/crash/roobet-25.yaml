extends: crash/roobet-33
title: Roobet Crash, as in September 2020
outcome: {instant: 25}
