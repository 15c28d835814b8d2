"""Hazard: the caster against the other players, with no house."""
