"""What tracing learns about a script, as plain data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tf1compat.migration.port.expressions import Expr, Ref, blocks

GRADIENT = "tape.gradient"


class Site(NamedTuple):
    """A statement of the old code."""

    file: str = ""
    line: int = 0
    names: tuple[str, ...] = ()  # What it assigns to.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(eq=False)
class Frame:
    """One call of a function, or one entry into a variable scope."""

    kind: str  # "function", "library" or "scope"; "shared" for what several steps have in common.
    name: str
    definition: Site
    site: Site
    parameters: dict[Expr, str] = field(default_factory=dict)  # The names of the values that it was given.
    literals: dict[str, Any] = field(default_factory=dict)  # Its arguments and locals that are plain numbers or text.
    returned: list[Ref] = field(default_factory=list)
    class_name: str = ""  # Of a method's object.
    owner: int = 0  # For an object's constructor, `build` and `call`, the number of that object.
    size: int = 0  # How many of its calls the port needs.

    @property
    def code(self) -> tuple[str, Site]:
        return self.name, self.definition


Path = tuple[Frame, ...]


@dataclass(eq=False)
class Call:
    target: Expr | None  # A Ref, or a Seq of targets.
    expr: Expr
    site: Site = Site()
    path: Path = ()
    # "input", "alias" (it gives its argument), "update" (an optimizer's), "norm" (its writes are optional) or "loop".
    kind: str = ""
    writes: frozenset[str] = frozenset()  # Its ops that change a variable, each with the number of its graph.
    draws: tuple[tuple[str, str], ...] = ()  # The type and name of each random op.
    gap: str = ""  # Why it has no translation.
    is_ordered: bool = False  # It was built under control dependencies.
    always_writes: bool = False  # A batch norm whose updates did not depend on `training`.
    updated_before: frozenset[str] = frozenset()  # The variables whose updates a gradient waits for.


@dataclass
class Value:
    name: str = ""  # What the old code called it.
    tensor: str = ""
    dtype: str = ""
    shape: tuple[int | None, ...] | None = None
    op: str = ""
    part_of: Ref | None = None  # A sparse tensor.
    length: int | None = None  # Of a list.
    hint: str = ""  # What a library function called it.


@dataclass
class Thing:
    """A variable, a layer or an optimizer."""

    kind: str
    name: str  # A variable's in a checkpoint, and a layer's scope.
    site: Site
    path: Path
    expr: Expr  # What makes it. For a variable, that is its initial value.
    trainable: bool = False
    label: str = ""  # What the old code called it.
    is_saved: bool = True
    members: list[str] = field(default_factory=list)  # The variables that a layer holds, or that an optimizer trains.
    home: Expr | None = None  # Where a variable is, if a layer or an optimizer holds it.
    shape: tuple[int, ...] = ()
    dtype: str = ""


@dataclass
class Run:
    """One combination of fetches and feeds."""

    site: Site
    graph: int
    outputs: dict[str, Expr]  # By the tensor's name.
    fed: dict[Ref, str]  # Feeds, batches and the results of preprocessing, each with its tensor's name.
    writes: frozenset[str]
    prediction: Ref | None
    racing: set[str]  # Outputs that show a variable while it is updated.
    written: set[str]  # The variables that it changes.
    raced: set[str]  # Variables that it updates several times, in no fixed order.
    read_first: set[str]  # Variables that it may read before or after their update. The reference reads them before.
    left_out: list[tuple[Site, str]]
    labels: dict[str, str]  # The keys under which outputs were fetched.
    shares: dict[Ref, str]  # The parts of the batch that went to each tower.
    steps: list[int] = field(default_factory=list)


@dataclass
class Program:
    calls: list[Call] = field(default_factory=list)
    made: list[Call] = field(default_factory=list)  # Also those inside blocks, as they were traced.
    values: dict[Ref, Value] = field(default_factory=dict)
    things: dict[str, Thing] = field(default_factory=dict)
    runs: list[Run] = field(default_factory=list)
    constants: dict[str, Any] = field(default_factory=dict)  # Arrays that are too large for source text.
    branches: list[tuple[Site, Site, str]] = field(default_factory=list)  # Function, `if`, and what was not seen.
    watched: list[str] = field(default_factory=list)
    unrecorded_draws: dict[str, int] = field(default_factory=dict)  # The next step after each op's first such draw.
    other_models: dict[int, Site] = field(default_factory=dict)  # Graphs that use the first one's names otherwise.
    release: str = ""

    def new_ref(self, value: Value | None = None) -> Ref:
        ref = Ref(len(self.values))
        self.values[ref] = value or Value()
        return ref


def every_call(calls: Iterable[Call]) -> Iterator[Call]:
    """Also those inside blocks, in the order in which they run."""
    for call in calls:
        for block in blocks(call.expr):
            yield from every_call(block.calls)
        yield call


def common_path(paths: Iterable[tuple[Any, ...]]) -> tuple[Any, ...]:
    shared = []
    for frames in zip(*paths):
        if any(frame != frames[0] for frame in frames):
            break
        shared.append(frames[0])
    return tuple(shared)
