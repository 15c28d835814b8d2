# Common practice. It is no regulator's text, so every value is assumed.
format: 1
name: baccarat
version: 1
title: Baccarat, common practice
game: baccarat

money:
  rule: "practice: money"
  unit: 0.25
  winnings_rounding: down
  commission_rounding: up

shoe:
  rule: "practice: cards"
  decks: 8
  other_decks: [6]

procedure:
  verbal_allowed: {value: no, rule: "practice: betting"}
  limits_posted: {value: yes, rule: "practice: limits"}
  raised_minimum_spares: {value: yes, rule: "practice: limits"}

checks:
  draw_wrong: {value: yes, rule: "practice: drawing"}
  result_wrong: {value: yes, rule: "practice: result"}
  shoe_nonconforming: {value: yes, rule: "practice: cards"}
  shoe_not_shuffled: {value: yes, rule: "practice: shuffling"}
  shoe_repeated: {value: yes, rule: "practice: shuffling"}
  wager_not_permitted: {value: yes, rule: "practice: wagers"}
  paid_without_wager: {value: yes, rule: "practice: wagers"}
  wager_late: {value: yes, rule: "practice: betting"}
  stake_outside_limits: {value: yes, rule: "practice: limits"}
  refund_over_charge: {value: yes, rule: "practice: money"}
  adjustment_unexplained: {value: yes, rule: "practice: record"}
  unknown_wager: {value: yes, rule: "practice: record"}
  time_out_of_order: {value: yes, rule: "practice: record"}

wagers:
  rule: "practice: wagers"
  # The posted limits are those of Player and Banker. Tables take smaller stakes on the rest.
  player:
    play: {mechanic: player}
    pays: 1 to 1
    handling: {posted_limits: yes}
  banker:
    play: {mechanic: banker}
    pays: 1 to 1
    commission: {rate: 5%, when: won}
    handling: {posted_limits: yes}
  tie:
    play: {mechanic: tie}
    pays: 8 to 1
  player_pair:
    play: {mechanic: player_pair}
    pays: 11 to 1
  banker_pair:
    play: {mechanic: banker_pair}
    pays: 11 to 1
  lucky_6:
    play: {mechanic: lucky_6}
    pays: {two_cards: 12 to 1, three_cards: 20 to 1}
  # A figure is the margin of a win that is no natural.
  dragon_bonus_player:
    play: {mechanic: dragon_bonus_player}
    pays: {natural: 1 to 1, 4: 1 to 1, 5: 2 to 1, 6: 4 to 1, 7: 6 to 1, 8: 10 to 1, 9: 30 to 1}
  dragon_bonus_banker:
    play: {mechanic: dragon_bonus_banker}
    pays: {natural: 1 to 1, 4: 1 to 1, 5: 2 to 1, 6: 4 to 1, 7: 6 to 1, 8: 10 to 1, 9: 30 to 1}
  # These two belong to EZ tables. Another house that has one writes offered: yes.
  dragon_7:
    offered: no
    play: {mechanic: dragon_7}
    pays: 40 to 1
  panda_8:
    offered: no
    play: {mechanic: panda_8}
    pays: 25 to 1
