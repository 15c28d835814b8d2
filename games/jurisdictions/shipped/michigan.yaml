name: michigan
title: Michigan
regulator: the Michigan Gaming Control Board
note: This is partial, and must be held against the current text before it is relied on.

disputes:
  rule: R 432.11502
  basis: regulator
  patron_gives_notice: 10 days
  answer_patron: 14 days
  tell_patron_of_form: yes
  patron_files:
    value: 28 days
    basis: assumed
    note: The rule says 28 days, and the board's own page says 21 business days.

video:
  rule: R 432.11502
  basis: regulator
  keep: 90 days
