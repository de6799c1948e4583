"""Rebuilding fights from the messages that any reader yields.

`chaining` links rolls into the exchanges of `exchanges`, going by `wording`, `cast` and `chat`.
`inferring` and `armoury` supply what no sheet does, `staging` writes each turn as inputs, and
`rehearsal` has the engine play it. `night` puts these together.
"""
