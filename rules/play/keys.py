"""The keys under which play keeps things on records, beside the fields of a sheet.

One that ends in a dot is a prefix. A ruleset can't name a field with a dot in it, nor with any of
the plain words here: `rules.ruleset.vocabulary` keeps those back.
"""

GAME = "game"
"""The entity that holds what belongs to no character or scene."""
DRAFTS = "draft:"
"""Starts the entity of a character whose sheet is waiting for the GM."""

# On the game.
PAUSED = "paused"
FIGHTS = "fights."

# On a scene.
FIGHT = "fight"
"""The fight's state. On a character, the scene that it is fighting in."""
ACTIVE_ROUND = "active_round"
"""The last round in which a person posted a command."""
ARRIVALS = "arrivals"
"""How many have entered, which gives each its place among those present."""
CLOCK = "clock"
DEFAULT = "default."
DISTANCE = "distance."
ORDER = "order"
PASSED = "passed"
"""The post whose turn an undo could not give back, because the fight had moved on."""
SPARRING = "sparring"
VALUE = "value."

# On a character.
BUDGET = "budget."
CONDITION = "condition."
COPY = "copy"
"""Marks a sparring thread's copy of a sheet."""
COOLDOWN = "cooldown."
DRAFT = "draft"
FIRED = "fired"
"""The timer that last fired."""
HIDDEN = "hidden"
LAST_FIGHT = "last_fight"
LAST_SCENE = "last.scene"
LAST_STRUCK = "last.struck"
"""Changes whenever a hidden character is harmed or healed, even by nothing."""
LASTING = "lasting."
LENGTH = "length."
LOADED = "loaded"
"""The sheet as the game file last gave it."""
ORDERS = "orders"
OVERDUE = "turn.overdue"
"""The made-up post under which the GM is being asked about a missed deadline."""
PAUSED_CLOCK = "paused_clock"
QUEUED = "queued"
REWARD = "reward"
SUMMONED = "summoned.by"
SUMMONER = "summoner"
SUMMONS = "summons"
TALLY = "tally"
TIMER = "timer."
TURN = "turn"
USUAL_SIDE = "usual.side"
"""A list of one: what `side` goes back to when the character leaves this fight."""

# The names of the engine's own timers.
AWAY = "away.until"
TURN_DEADLINE = "turn.deadline"
TURN_REMINDER = "turn.reminder"
TURN_NUDGE = "turn.nudge"
"""Due at once, to move a fight on after something that was said in another thread."""

TURN_CLOCK = (TIMER + TURN_REMINDER, TIMER + TURN_DEADLINE, PAUSED_CLOCK, OVERDUE)
TURN_ORDER = (FIGHT, TURN, QUEUED, *TURN_CLOCK)
