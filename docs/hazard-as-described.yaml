# Hazard with its description read literally. `boxperson rules show` refuses this file, and names each slip.
name: hazard-as-described
extends: hazard
play:
  after_main:
    5: {also_out: [12]}
    6: {also_out: [12]}
    7: {also_out: []}
    8: {also_out: [12]}
    9: {also_out: [12]}
