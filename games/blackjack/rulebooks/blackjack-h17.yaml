# As at many low-limit tables in the United States. It is common practice, so it is assumed.
format: 1
name: blackjack-h17
version: 1
title: Blackjack, dealer hits a soft 17, 6 to 5
extends: blackjack

play:
  dealer_hits_soft_17: {value: yes, rule: "practice: drawing"}
  surrender: {value: no, rule: "practice: plays"}

wagers:
  rule: "practice: wagers"
  main:
    pays: {blackjack: 6 to 5}
