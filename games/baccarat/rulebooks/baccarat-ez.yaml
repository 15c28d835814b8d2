# No commission, and one kind of Banker win is not paid. It is no regulator's text, so every value is assumed.
format: 1
name: baccarat-ez
version: 1
title: Baccarat, EZ
extends: baccarat

wagers:
  rule: "practice: wagers"
  banker:
    play: {stands_off_on: three_card_7}
    commission: {rate: 0%}
  dragon_7:
    offered: yes
  panda_8:
    offered: yes
