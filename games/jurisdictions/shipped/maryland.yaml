name: maryland
title: Maryland
regulator: the Maryland Lottery and Gaming Control Commission
note: This is partial, and must be held against the current text before it is relied on.

dice:
  rule: COMAR 36.05.02.13
  basis: assumed
  note: From second-hand accounts of the rule.
  receive_witnessed: {value: yes, basis: regulator, note: ""}
  issue_witnessed: yes
  inspected_before_play: yes
  inspect_witnessed: yes
  longest_in_play: 24 hours
  not_reused: yes
  cancel_within: 7 days
  count_every: 3 months
