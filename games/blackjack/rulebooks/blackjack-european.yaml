# The game with no hole card. It is common practice, so it is assumed.
format: 1
name: blackjack-european
version: 1
title: European blackjack
extends: blackjack

play:
  hole_card: {value: no, rule: "practice: drawing"}
  dealer_blackjack_takes: {value: all_stakes, rule: "practice: wagers"}
  double_on: {value: hard_9_to_11, rule: "practice: plays"}
  surrender: {value: no, rule: "practice: plays"}
