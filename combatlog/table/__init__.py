"""The shared table: a fight on every phone. Only `combatlog serve` imports it.

`server` listens, `guard` admits a request and `routes` answers it. `host` keeps the chronicle
and each `sitting` one fight, whose `sight` gives what a seat may know. `screen`, `panels` and
`readings` make that into HTML.
"""
