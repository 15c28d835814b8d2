# Common practice. It is no regulator's text, so every value is assumed.
format: 1
name: sic-bo
version: 1
title: Sic bo, common practice
game: sic_bo

money:
  rule: "practice: money"
  unit: 1.00
  winnings_rounding: down

procedure:
  verbal_allowed: {value: no, rule: "practice: betting"}
  limits_posted: {value: yes, rule: "practice: limits"}
  raised_minimum_spares: {value: yes, rule: "practice: limits"}

checks:
  wager_not_permitted: {value: yes, rule: "practice: wagers"}
  paid_without_wager: {value: yes, rule: "practice: wagers"}
  wager_late: {value: yes, rule: "practice: betting"}
  stake_outside_limits: {value: yes, rule: "practice: limits"}
  adjustment_unexplained: {value: yes, rule: "practice: record"}
  unknown_wager: {value: yes, rule: "practice: record"}
  time_out_of_order: {value: yes, rule: "practice: record"}

wagers:
  rule: "practice: wagers"
  # The posted limits are those of the even-money wagers. Tables take smaller stakes on the rest.
  small:
    play: {mechanic: small}
    pays: 1 to 1
    handling: {posted_limits: yes}
  big:
    play: {mechanic: big}
    pays: 1 to 1
    handling: {posted_limits: yes}
  odd:
    play: {mechanic: odd}
    pays: 1 to 1
    handling: {posted_limits: yes}
  even:
    play: {mechanic: even}
    pays: 1 to 1
    handling: {posted_limits: yes}
  total:
    play: {mechanic: total}
    pays:
      4: 60 to 1
      5: 30 to 1
      6: 17 to 1
      7: 12 to 1
      8: 8 to 1
      9: 6 to 1
      10: 6 to 1
      11: 6 to 1
      12: 6 to 1
      13: 8 to 1
      14: 12 to 1
      15: 17 to 1
      16: 30 to 1
      17: 60 to 1
  single:
    play: {mechanic: single}
    pays: {1: 1 to 1, 2: 2 to 1, 3: 3 to 1}  # by how many dice show the face
  double:
    play: {mechanic: double}
    pays: 10 to 1
  triple:
    play: {mechanic: triple}
    pays: 180 to 1
  any_triple:
    play: {mechanic: any_triple}
    pays: 30 to 1
  combination:
    play: {mechanic: combination}
    pays: 5 to 1
  # Only some layouts have these two. A house that has one writes offered: yes.
  three_faces:
    offered: no
    play: {mechanic: three_faces}
    pays: {pair: 60 to 1, different: 30 to 1}
  three_of_four:
    offered: no
    play: {mechanic: three_of_four}
    pays: 7 to 1
