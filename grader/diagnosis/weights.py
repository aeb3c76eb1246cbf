"""The weights by which statements are ranked. `dev.py bench places` measures a change."""


class Passes:
    """How much of a statement's relevance passes to one that it depends on."""

    DATA = 0.9  # It made a value that is used.
    CONTROL = 0.75  # It decided that the statement ran.
    SKIPPED = 0.7  # A branch that could have set the variable.
    EARLIER = 0.5  # A further factor, if it ran before the span.
    FAINT = 0.06  # Below this, the slice ends.


class Suspicion:
    """Factors on the score of a statement in a slice."""

    INHERITED = 0.8  # Of its user's score, for the maker of a value.
    INNOCENT = 0.12  # It is known to have done its job.
    SHOWN = 3  # In the first wrong span, of which the finding speaks.
    BESIDE_THE_SLICE = 0.6  # Of its branch's score, in an arm that only wrong spans run.
    HEAD_OF_FUNCTION = 0.2  # It only takes parameters.
    EVIDENCE_POWER = 0.3  # Evidence fades with this power of the relevance.
    COMMON_MAKER = 0.5  # The part that a maker inherits even if right spans run it too.
    RARE_MAKER = 0.5  # The part that it inherits as far as only wrong ones do.
    TABLE = 1.05  # A table has the most room for error.
    BARE = 0.46  # A statement without operations has the least.
    PER_OPERATION = 0.18  # What each operation adds to that.
    RETURN = 0.75  # The least for returning a variable.
    FLATTENING = 0.6  # A power that brings the scores closer together.
    THROWER = 0.8  # The line that threw, beside the best of its slice.
    MAKER = 0.8  # Of that, what made an object that it uses.


class Against:
    """The evidence against a branch of a wrong choice, from 0 to about 1."""

    OTHER_SITUATION = 0.6  # A factor, if no right choice was in the same situation.
    LATER = 0.5  # A factor for each earlier branch that went an unusual way.
    OTHER_WAY_FITS = 0.3  # Its other way always led to a step that is allowed here.
    DEAD_ARM = 0.15  # An arm never ran, though the situation was handled elsewhere.
    DEAD_ARM_UNHANDLED = 0.8  # The same, and the situation was never handled rightly.
    DEAD_STOP = 0.5  # A factor, if that arm only stops and no run got so far.


class Naming:
    """Which lines a finding names. Scores are shares of the highest."""

    WORTH = 0.3  # The least score.
    COST_OF_A_LINE = 0.05  # Against the squared scores that a place holds.
    LINES_PER_PLACE = 1.5  # What one more place costs, in lines.
