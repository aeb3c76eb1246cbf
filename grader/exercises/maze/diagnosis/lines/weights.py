"""The weights by which an Explorer's variables are read and its lines are ranked.

`dev.py bench places` measures a change. Those for any exercise are in grader/diagnosis/weights.py.
"""


class Fit:
    """How well variables fit the position or the heading. A perfect position scores 1."""

    STEP_OF_ONE = 1.2  # For a coordinate, beside 1 for a walk that leaves it alone.
    DIAGONAL = 1.5  # Of the 4 that a right step earns.
    STEPS_THROUGH_MAP = 0.55  # Of what it lacks, for indices that go from (1, 1) cell by cell.
    INDEXES_MAP = 0.3  # The same, for other indices.
    APART = 0.15  # Off, if the two have different owners or starts.
    DOUBT = 0.25  # Off, if they are named the other way round.
    ENOUGH = 0.5  # The least for a position.
    FLAG_TURNS = 0.15  # The least share of turns that change a part of a heading.
    AHEAD = 0.1  # The greatest share of steps ahead that change it.
    TURNS = 0.4  # The least share of turns that change a whole heading.
    MAX_MISFIT = 0.55  # The greatest share of turns that do not fit the compass.
    AS_DRAWN = 0.8  # Of the cells that the better order of x and y finds on the map.


class Cost:
    """What a reading of position and heading must assume to be wrong. A wrong turn costs 1."""

    MISFIT = 10  # If no turn fits.
    AGAINST_MAP = 1.5  # The maps show the other order of x and y.
    AGAINST_LETTERS = 0.5  # It would call the column `y`, as some students do.
    AGAINST_NAMES = 3  # It would call the column `row`.
    UNKNOWN_VALUE = 0.3  # A turn that starts from a value of no meaning.
    SAME_ERROR = 0.3  # A wrong turn that repeats another's error.
    MISNAMED = 2  # A value such as "north" is read as another direction.
    IRREGULAR = 0.5  # The numbers 0 to 3 do not go round the compass.
    ALL_BACKWARDS = 3  # Every move goes the opposite way, which a wrong start explains better.
    DERIVED = 1  # The heading would be a local that is worked out anew each time.
    WORKS = 2  # A turn counts as wrong, though the move after it is right.
    WRONG_MOVE = 1.2  # For each heading with a wrong move.
    NO_START = 3  # The heading has no first value.
    START_ALONE = 1.1  # A wrong first heading, and no other fault.
    START_AND_ONE = 2.3  # The same, with one other fault.
    START_AND_MORE = 6  # The same, with more.


class Book:
    """Suspicion, up to 1, in a wrong update of the position or the heading."""

    TURNING = 0.7  # The call that set a right heading, maybe at the wrong time.
    CONVERTING = 0.9  # What turned a compass direction into the walk.
    WALK = 0.4  # The walk itself, if something has set the variable.
    END_OF_BLOCK = 0.9  # Where an update may be missing.
    IDLE = 1.1  # A statement that reads position or heading, and whose value is thrown away.
    FIRST_HEADING = 0.9  # Its first value, if the position never goes south with that.
    TWIN = 0.9  # A write to a local and a field of the same name.
    OWN_READING = 0.9  # Mirrored moves, beside mirrored turns, which fit as well.
    GAP = 0.9  # Where a case or a wrap may be missing.
    SET_UP = 0.4  # A factor for tables and first values, if directions are taken as absolute.
    STRAY = 0.5  # Evidence against a setter, if the heading has left its range.
    SETTER = 0.1  # Evidence against any setter.


class Steer:
    """Suspicion, up to 1, in a wrong turn, mark or stop."""

    MEMORY = 1.25  # A factor for what a depth-first search writes down.
    RULE_TRIED = 1.2  # A factor for the branches where the due rule should have applied.
    DIRECTION = 0.85  # What made, picked and returned the direction.
    NO_WALK = 1.1  # Where the call of walk belongs, if there is none.
    PICK = 1.1  # A call of `min` or `max` that picked the wrong exit.
    BRANCH = 0.8  # A branch that could have led to another walk.
    BEHIND_MARKS = 0.7  # The slice, beside the calls of mark.
    RIGHT_MARK = 0.5  # A mark that was due.
    WALK = 0.6  # The walk after wrong marks.
    MARKING_BRANCH = 0.6  # A branch that could have set the missing mark.
    SORTING = 0.95  # What took a junction for a path, or a path for a junction.
    IDLE = 0.9  # A statement whose value is thrown away.
    GAP = 0.8  # Where the missing mark may belong.
    LAST = 0.9  # The junction's last statement, if a mark is missing.
    LAST_BUT_ONE = 0.6  # The one before it.
    SHARPENING = 3  # A power that leaves only the best of the slice beside the marks.
    BEST_OF_SLICE = 0.85  # What that best one gets.
    MARKING = 1.5  # A factor on how long a program that marks keeps to the sheet.
    NOT_MARKING = 0.99  # The same without marks: a tie goes to depth-first search.


class Draw:
    """Suspicion, up to about 1, in a wrong map."""

    WRONG_WRITE = 0.1  # Evidence against the write that spoilt a cell.
    ARRIVAL = 0.6  # The walk into a cell that was never written.
    CALLER = 0.9  # Beside the writes to the map, what calls them.
    WRITES_FOR_START = 0.9  # Those writes, if only the start is missing.
    WRITES = 0.8  # Those writes, if other cells are.
    AFTER_MOVING = 1.4  # The gap after the move, if nothing is ever drawn after a walk.
    LAST_MAKER = 0.9  # What last set up the map, if the start is missing.
    BEFORE_WALKING = 0.5  # What runs between that and the first walk.
    GUESSED_OUTPUT = 0.7  # The output, if no variable follows the walk.
    SHARED_WRITE = 0.6  # One write that changed several cells.
    OUTPUT_LOOP = 0.9  # A loop that makes the text.
    OUTPUT = 0.6  # Any other statement that does.
    SIZE = 0.7  # It asks for the width or the height.
    UNLIKELY = 0.25  # Other set-up, and writes that nothing speaks against.
    MAKER = 0.8  # It creates or fills the map.
    MAKER_LOOP = 0.65  # The loop around that.
    INDICES = 0.85  # A write, if the axes are wrong.
    IDLE = 1.1  # A statement whose value is thrown away.
    MOVER = 0.82  # What moves the position, if the axes are exchanged.
    LATE_SIZE = 0.5  # More, for asking the size after a walk if it is swapped.
    USUAL_SYMBOL = 0.4  # More, for holding the wall or floor that stands in a wrong cell.
    ODD_SYMBOL = 2  # More, for holding another symbol that does.
    READER = 0.85  # Of the best, for what reads a map that holds a filler.
    BESIDE_MAKER = 0.75  # The rest, beside what made an array that is too small, or a missing text.
