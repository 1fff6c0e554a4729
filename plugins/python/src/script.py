"""Joins the cells of the prelude and of the bot's file into the list of statements to run."""

from __future__ import annotations
import __future__

import cells
import notes
import sources
from arguments import FILE
from cells import ParsedCell
from imports import WithoutNeighbours
from statements import DEFINITIONS, FUNCTIONS, Statement, add_changes, is_main_block, needed_by

with WithoutNeighbours():
    import ast


def statements_for(name: str) -> list[Statement]:
    """All top-level statements, in their order. `name` is the player's class or function."""
    parsed = [cell for source in sources.by_path.values() for cell in cells.parse(source)]
    by_cell = {cell: statements_of(cell) for cell in parsed}
    dormant = dormant_cells(by_cell, name)
    statements = []
    for cell in parsed:
        if cell.is_saved():
            statements.append(saving(cell))
        elif cell in dormant:
            report(cell)
        statements += [] if cell in dormant else by_cell[cell]
    statements = with_needed_main_blocks(statements, name)
    add_changes(statements)
    discount_drafts(statements, name)
    return statements


def statements_of(cell: ParsedCell) -> list[Statement]:
    """A cell's statements. A notebook's cell with a syntax error is one statement, which fails."""
    flags = future_flags(cell.source)
    try:
        if cell.error:
            raise cell.error
        return [Statement(cell.source, node, flags) for node in cell.body]
    except SyntaxError as error:
        if not (cell.cell.number or cell.cell.is_commented):
            raise
        return [failing(cell, error)]


def future_flags(source: sources.Source) -> int:
    """The compiler flags of a source's `__future__` imports, which any cell may have."""
    imports = (it for it in source.nodes if isinstance(it, ast.ImportFrom))
    features = {alias.name for it in imports if it.module == "__future__" for alias in it.names}
    known = features.intersection(__future__.all_feature_names)
    return sum(getattr(__future__, it).compiler_flag for it in known)


def failing(cell: ParsedCell, error: SyntaxError) -> Statement:
    def fail() -> None:
        raise error

    statement = Statement.for_cell(cell.source, cell.cell.lines, fail)
    statement.binds = cells.apparent_names(cell.content)
    statement.sets = set(statement.binds)
    return statement


def saving(cell: ParsedCell) -> Statement:
    import saved

    return Statement.for_cell(cell.source, cell.cell.lines, lambda: saved.save(cell))


def dormant_cells(by_cell: dict[ParsedCell, list[Statement]], name: str) -> list[ParsedCell]:
    """The cells whose code does not run in the bot's namespace.

    Those are the cells with a magic such as `%%writefile`, and the cells that Colab has commented
    out. Such a cell does run if the player needs a name that only this cell defines.
    """
    dormant = [cell for cell in by_cell if cell.magic or cell.cell.is_commented]
    while dormant:
        running = [it for cell, own in by_cell.items() if cell not in dormant for it in own]
        lacking = lacking_names(running, name)
        nodes = (it.node for it in running if "*" in it.imports)
        starred = {f"{it.module}.py" for it in nodes if isinstance(it, ast.ImportFrom)}
        for cell in reversed(dormant):
            if starred.isdisjoint(cell.magic) and any(it.binds & lacking for it in by_cell[cell]):
                dormant.remove(cell)
                break
        else:
            break
    return dormant


def with_needed_main_blocks(statements: list[Statement], name: str) -> list[Statement]:
    """Replaces a notebook's `__main__` block with its body, if the player cannot do without it."""
    blocks = [it for it in statements if it.source.is_notebook and is_main_block(it.node)]
    lacking = lacking_names([it for it in statements if it not in blocks], name)
    result = []
    for it in statements:
        if it in blocks and it.binds & lacking and isinstance(it.node, ast.If):
            result += [Statement(it.source, node, future_flags(it.source)) for node in it.node.body]
        else:
            result.append(it)
    return result


def lacking_names(statements: list[Statement], name: str) -> set[str]:
    """The globals that the player needs, and that none of these statements defines."""
    # The prelude's player is never the bot's.
    bound = (it.binds if it.source.path == FILE else it.binds - {name} for it in statements)
    return needed_by([name], statements).difference(*bound)


def report(cell: ParsedCell) -> None:
    if cell.cell.is_commented:
        note = "skipped, because Colab has commented it out and the bot works without it"
    else:
        note = f"skipped, because only a notebook can run a {cell.magic[0]} cell"
    notes.add(note, cell.source, cell.cell.lines)


def discount_drafts(statements: list[Statement], name: str) -> None:
    """Makes each definition that a later one replaces count as setting nothing.

    Such a draft still runs, but the player does not depend on what only the draft needs.
    """
    # The statements between each draft and its replacement that may use the draft.
    drafts: dict[Statement, list[Statement]] = {}
    for index, draft in enumerate(statements):
        may_be_draft = draft.source.is_notebook or draft.source.path != FILE
        if may_be_draft and isinstance(draft.node, DEFINITIONS):
            for end, it in enumerate(statements[index + 1 :], index + 2):
                if isinstance(it.node, DEFINITIONS) and draft.node.name in it.binds:
                    between = statements[index + 1 : end]
                    drafts[draft] = [it for it in between if not isinstance(it.node, FUNCTIONS)]
                    break
    while drafts:
        needed = needed_by([name], [it for it in statements if it not in drafts])
        used = [
            draft
            for draft, users in drafts.items()
            if draft.binds
            & needed_by((r for it in users if it.sets & needed for r in it.reads), statements)
        ]
        if not used:
            break
        drafts = {draft: users for draft, users in drafts.items() if draft not in used}
    for draft in drafts:
        draft.sets.clear()
