"""Stat blocks, as people paste them: traits are read wherever they stand.

`layout` and `tables` put each rating beside its trait, `scanning` finds the ratings and labelled
fields, `splitting` says whose each is, and `reading` makes the sheets.
"""

from combatlog.script.blocks.reading import Block, Blocks, is_stat_block, read_blocks

__all__ = ["Block", "Blocks", "is_stat_block", "read_blocks"]
