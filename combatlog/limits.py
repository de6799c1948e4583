"""How much is too much. Each is far above real use; docs/reference/limits.md lists them."""

SCRIPT_BYTES = 64 * 2**20
RULES_BYTES = 2**20
EXPORT_BYTES = 512 * 2**20
IMPORT_BYTES = 256 * 2**20
LINE_LENGTH = 20_000
NAME_LENGTH = 200
NUMBER = 9_999
DOTS = 100
DICE = 200
REROLLS = 50  # the faces in one die's chain of tens
SHOTS = 100
CHARACTERS = 1_000
TURNS = 20_000
LINES_IN_A_TURN = 5_000
RUNS = 10_000_000
NESTING = 16  # of `include`, `continues` and `extends`
JSON_DEPTH = 64
ERRORS_SHOWN = 50

# At the shared table.
REQUEST_BYTES = 256 * 2**10
LINES_AT_ONCE = 500
PLAYERS_LINES_AT_ONCE = 10
PLAYERS_TEXT = 2_000  # characters in those lines together, in a roll's dice, or in a dispute
PLAYERS_DECLARATIONS = 40  # by one player in a turn, counting each shot
PLAYERS_ROLLS = 120  # written down by one player in a turn, before they are asked for
KEY_LENGTH = 200
REQUESTS_AT_ONCE = 200  # by one player in any five seconds
STREAMS = 12  # for one seat
REPORTS = 2  # recaps, forecasts and the like that are worked out at the same time
