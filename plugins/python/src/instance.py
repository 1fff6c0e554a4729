"""Lets an instance play that the file has prepared, where a convention would make a new one.

Each game has a process of its own, so each finds the instance as loading left it.
"""

from __future__ import annotations

import notes
from demonstration import Plan
from imports import WithoutNeighbours

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def player_of(plan: Plan, names: dict[str, Any]) -> object:
    """What the convention is given as the player."""
    own = names[plan.name]
    kept = [key for key, it in names.items() if type(it) is own]
    shown = [key for key in kept if key in plan.shown]
    # A demonstration that makes a new instance shows that a new one is meant to play.
    choices = shown if shown or plan.name in plan.shown else plan.prepared.intersection(kept)
    if not choices:
        return own
    chosen = min(choices, key=lambda key: (key not in plan.prepared, kept.index(key)))
    lines = [it.lines.start for it in plan.statements if chosen in it.binds]
    notes.add(f"the instance {chosen} plays, as the file has prepared it", lines[-1:] or [1])
    return stand_in(names[chosen], plan.changed_attributes)


def stand_in(prepared: object, changed: set[str]) -> type:
    """A class like that of the prepared instance, a call of which gives that instance."""
    with WithoutNeighbours():
        import inspect

    own = type(prepared)
    signature = inspect.signature(own)

    def make(_: type, *arguments: object, **options: object) -> object:
        if not (arguments or options):
            return prepared
        # The arguments may be the colour. So a new instance keeps them, and takes over the rest.
        new = own(*arguments, **options)
        given = signature.bind(*arguments, **options).arguments
        for name in (changed & vars(prepared).keys()) - given.keys():
            setattr(new, name, getattr(prepared, name))
        return new

    return type(own.__name__, (own,), {"__new__": make, "__signature__": signature})
