name: mississippi
title: Mississippi
regulator: the Mississippi Gaming Commission
note: This is partial, and must be held against the current text before it is relied on.

disputes:
  rule: Code 75-76-159
  basis: statute
  note: Where winnings are refused and the dispute is not resolved.
  tell_regulator: at once
  threshold: 500.00
  tell_patron_of_right: yes
