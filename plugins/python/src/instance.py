"""Lets an instance that the bot's file has prepared, as by training, play in place of a new one.

Each game runs in its own process, so every game starts with the instance as loading left it.
"""

from __future__ import annotations

import notes
from imports import WithoutNeighbours
from plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def player_of(plan: Plan, names: dict[str, Any]) -> object:
    """Returns the player's class or function, or a stand-in class for a prepared instance."""
    own = names[plan.name]
    kept = [key for key, it in names.items() if type(it) is own]
    shown = [key for key in kept if key in plan.shown]
    # If the demo code creates a new instance to play with, the author means a new instance to play.
    choices = shown if shown or plan.name in plan.shown else plan.prepared.intersection(kept)
    if not choices:
        return own
    chosen = min(choices, key=lambda key: (key not in plan.prepared, kept.index(key)))
    made = next((it for it in reversed(plan.statements) if chosen in it.binds), plan.statements[-1])
    note = f"the object {chosen} plays, because the file has set it up"
    notes.add(note, made.source, made.lines[:1])
    return stand_in(names[chosen], plan.changed_attributes)


def stand_in(prepared: object, changed: set[str]) -> type:
    """Makes a subclass of the player's class whose constructor returns the `prepared` instance."""
    with WithoutNeighbours():
        import inspect

    own = type(prepared)
    signature = inspect.signature(own)

    def make(_: type, *arguments: object, **options: object) -> object:
        if not (arguments or options):
            return prepared
        # The arguments may include the bot's colour, which differs from game to game. So construct
        # a new instance from them, and copy the other changed attributes from the prepared
        # instance.
        new = own(*arguments, **options)
        given = signature.bind(*arguments, **options).arguments
        for name in (changed & vars(prepared).keys()) - given.keys():
            setattr(new, name, getattr(prepared, name))
        return new

    return type(own.__name__, (own,), {"__new__": make, "__signature__": signature})
