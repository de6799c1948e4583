"""Pure folds over events. They never consult the rules.

Private to combatlog: see docs/reference/api.md.
"""
