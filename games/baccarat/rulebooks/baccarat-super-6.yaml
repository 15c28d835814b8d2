# No commission, and Banker's win with 6 pays half. It is no regulator's text, so every value is assumed.
format: 1
name: baccarat-super-6
version: 1
title: Baccarat, Super 6
extends: baccarat

wagers:
  rule: "practice: wagers"
  banker:
    pays: {any: 1 to 1, with_6: 1 to 2}
    commission: {rate: 0%}
