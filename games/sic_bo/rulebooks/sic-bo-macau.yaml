# The shorter prices that are usual in Macau. They are no regulator's text, so every value is assumed.
format: 1
name: sic-bo-macau
version: 1
title: Sic bo, Macau prices
extends: sic-bo

wagers:
  rule: "practice: wagers"
  total:
    pays: {4: 50 to 1, 5: 18 to 1, 6: 14 to 1, 15: 14 to 1, 16: 18 to 1, 17: 50 to 1}
  double:
    pays: 8 to 1
  triple:
    pays: 150 to 1
  any_triple:
    pays: 24 to 1
