# Common practice on a wheel with one zero. We hold no regulator's text, so every value is assumed.
format: 1
name: roulette-single-zero
version: 1
title: Roulette, single zero
game: roulette

play:
  rule: "practice: the wheel"
  zeros: 1
  even_money_on_zero: loses

money:
  rule: "practice: money"
  unit: 1
  winnings_rounding: down

procedure:
  verbal_allowed: {value: no, rule: "practice: betting"}
  limits_posted: {value: yes, rule: "practice: limits"}
  raised_minimum_spares: {value: yes, rule: "practice: limits"}

checks:
  result_wrong: {value: yes, rule: "practice: the spin"}
  wager_not_permitted: {value: yes, rule: "practice: betting"}
  paid_without_wager: {value: yes, rule: "practice: money"}
  wager_late: {value: yes, rule: "practice: betting"}
  stake_units: {value: yes, rule: "practice: betting"}
  stake_outside_limits: {value: yes, rule: "practice: limits"}
  adjustment_unexplained: {value: yes, rule: "practice: record"}
  unknown_wager: {value: yes, rule: "practice: record"}
  time_out_of_order: {value: yes, rule: "practice: record"}

wagers:
  rule: "practice: wagers"
  straight:
    play: {mechanic: inside}
    pays: {any: 35 to 1}
    handling: {posted_limits: yes}
  split:
    play: {mechanic: inside}
    pays: {any: 17 to 1}
    handling: {posted_limits: yes}
  street:
    play: {mechanic: inside}
    pays: {any: 11 to 1}
    handling: {posted_limits: yes}
  corner:
    play: {mechanic: inside}
    pays: {any: 8 to 1}
    handling: {posted_limits: yes}
  six_line:
    play: {mechanic: inside}
    pays: {any: 5 to 1}
    handling: {posted_limits: yes}
  column:
    play: {mechanic: outside}
    pays: {any: 2 to 1}
    handling: {posted_limits: yes}
  dozen:
    play: {mechanic: outside}
    pays: {any: 2 to 1}
    handling: {posted_limits: yes}
  red:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  black:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  odd:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  even:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  low:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  high:
    play: {mechanic: outside}
    pays: {any: 1 to 1}
    handling: {posted_limits: yes}
  # A call bet's pieces are paid as the wagers above.
  voisins:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
  tiers:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
  orphelins:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
  zero_game:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
  neighbours:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
  finale:
    play: {mechanic: call_bet}
    handling: {posted_limits: yes}
