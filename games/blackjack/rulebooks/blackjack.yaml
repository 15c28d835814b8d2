# Common practice. It is no regulator's text, so every value is assumed.
format: 1
name: blackjack
version: 1
title: Blackjack, common practice
game: blackjack

shoe:
  rule: "practice: shoe"
  decks: 6

play:
  hole_card: {value: yes, rule: "practice: drawing"}
  dealer_hits_soft_17: {value: no, rule: "practice: drawing"}
  dealer_blackjack_takes: {value: original_stake, rule: "practice: wagers"}
  double_on: {value: any_two, rule: "practice: plays"}
  double_after_split: {value: yes, rule: "practice: plays"}
  double_for_less: {value: yes, rule: "practice: plays"}
  most_hands: {value: 4, rule: "practice: plays"}
  resplit_aces: {value: no, rule: "practice: plays"}
  hit_split_aces: {value: no, rule: "practice: plays"}
  surrender: {value: yes, rule: "practice: plays"}
  even_money: {value: yes, rule: "practice: plays"}

money:
  rule: "practice: money"
  unit: 0.50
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
  draw_wrong: {value: yes, rule: "practice: drawing"}
  play_not_allowed: {value: yes, rule: "practice: plays"}
  shoe_nonconforming: {value: yes, rule: "practice: shoe"}
  shoe_not_shuffled: {value: yes, rule: "practice: shoe"}
  shoe_repeated: {value: yes, rule: "practice: shoe"}

wagers:
  rule: "practice: wagers"
  # The posted limits are the main wager's. Tables take smaller stakes on the rest.
  main:
    play: {mechanic: main}
    pays: {win: 1 to 1, blackjack: 3 to 2}
    handling: {posted_limits: yes}
  insurance:
    play: {mechanic: insurance}
    pays: 2 to 1
  perfect_pairs:
    play: {mechanic: perfect_pairs}
    pays: {perfect: 25 to 1, coloured: 12 to 1, mixed: 6 to 1}
  twenty_one_plus_3:
    play: {mechanic: twenty_one_plus_3}
    pays:
      suited_trips: 9 to 1
      straight_flush: 9 to 1
      three_of_a_kind: 9 to 1
      straight: 9 to 1
      flush: 9 to 1
