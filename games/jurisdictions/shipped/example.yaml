name: example
title: Example
note: >-
  This is no place's law, and every figure in it is assumed. It is partial, and must be held against the current text
  of your own rules.

disputes:
  rule: "example: disputes"
  basis: assumed
  tell_regulator: at once
  threshold: 500.00
  tell_patron_of_right: yes
  patron_gives_notice: 10 days
  answer_patron: 14 days
  tell_patron_of_form: yes
  patron_files: 28 days

video:
  rule: "example: video"
  basis: assumed
  keep: 90 days

dice:
  rule: "example: dice"
  basis: assumed
  receive_witnessed: yes
  issue_witnessed: yes
  inspected_before_play: yes
  inspect_witnessed: yes
  longest_in_play: 24 hours
  not_reused: yes
  cancel_within: 7 days
  count_every: 3 months

cards:
  rule: "example: cards"
  basis: assumed
  longest_in_play: 24 hours
