"""The demo's craps tables."""

from games.game.sample_floor import SampleFloor, SampleTable, Showcase

SAMPLE_FLOOR = SampleFloor(
    tables=(
        SampleTable(1, "North"),
        SampleTable(2, "North"),
        SampleTable(3, "South"),
        SampleTable(6, "South", rulebook="craps-us-house"),
    ),
    rounds=40,
    checklist=("stick", "bowl", "die_size_mm"),
    showcase=Showcase(
        table=SampleTable(4, "South"),
        trial_table=SampleTable(5, "South"),
        amendment="wagers: {field: {pays: {12: 3 to 1}}}",
        reason_for_amendment="Triple on 12.",
        missing_item="bowl",
        incident="A die left the table and went back into play without being inspected.",
        crooked_weights=(1, 1, 1, 1, 1, 2.6),
        crooked_set="S-066",
    ),
)
