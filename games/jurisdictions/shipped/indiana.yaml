name: indiana
title: Indiana
regulator: the Indiana Gaming Commission
note: This is partial, and must be held against the current text before it is relied on.

disputes:
  rule: 68 IAC 18-1-2
  basis: regulator
  patron_files: 5 business days

video:
  rule: 68 IAC 12-1-7
  basis: regulator
  keep: 7 days
  keep_errors: 60 days
  approval_after: 7 days
