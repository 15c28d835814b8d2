# One zero, with half back (la partage). It is common practice, so it is assumed.
format: 1
name: roulette-french
version: 1
title: French roulette
extends: roulette-single-zero

play:
  even_money_on_zero: {value: loses_half, rule: "practice: even money on a zero"}
