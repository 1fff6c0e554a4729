use super::*;

/// The lines that choose from a set, counted from the first line of a function's `body`.
fn lines(body: &str) -> Vec<u32> {
    let head = "CORNERS = {(0, 0), (0, 5)}\ndef move(board, me):\n    cells = set(legal(board))";
    let body: String = body.lines().flat_map(|line| ["\n    ", line]).collect();
    let tail = "\ndef options(board):\n    return {it for it in legal(board)}\n";
    lines_that_choose(&format!("{head}{body}{tail}")).iter().map(|line| line - 3).collect()
}

#[test]
fn a_choice_by_the_order_of_a_set_is_found_on_its_line() {
    for (body, line) in [
        ("best = (cells & CORNERS) or cells - BAD\nreturn random.choice(list(best))", 2),
        ("return max(cells, key=value)", 1),
        ("return next(iter(cells.intersection(CORNERS)))", 1),
        ("return cells.pop()", 1),
        ("return [*cells][0]", 1),
        ("return sorted(cells, key=value)[-1]", 1),
        ("good = [(r, c) for r, c in cells if safe(r, c)]\nreturn choice(good)", 2),
        ("moves = list(options(board))\nrandom.shuffle(moves)", 2),
        ("for cell in CORNERS:\n    if cell in cells:\n        return cell", 1),
        ("for r, c in cells:\n    if f(r, c) > top:\n        best = (r, c)\nreturn best", 1),
        ("for cell in cells:\n    if f(cell) > top: top, best = f(cell), cell\nreturn best", 1),
        ("ties = []\nfor it in cells:\n    ties.append(it)\nreturn ties[0]", 4),
        ("self.left = cells if cells else None\nreturn min(self.left, key=f)", 2),
        ("for it in cells:\n    if f(it) > top: best = it; top = f(it)\nreturn best", 1),
        ("for it in cells:\n    if f(it) > line[0]: line = [f(it)] + [it]\nreturn line", 1),
        ("for it in cells:\n    if safe(it): break\nreturn it", 1),
        ("first = cells.pop()\nreturn first", 1),
        ("def pick(n, some): return choice(list(some))\nreturn pick(1, cells)", 1),
        ("def both(): return 1, cells\nn, some = both()\nreturn [*some][0]", 3),
        ("worth = {}\nfor it in cells: worth[it] = f(it)\nreturn max(worth, key=worth.get)", 3),
        ("return max({it: f(it) for it in cells}.items(), key=g)[0]", 1),
        ("moves = list(cells)\nmoves.sort(key=f)\nreturn moves[0]", 3),
        ("at = random.randrange(len(cells))\nreturn list(cells)[at]", 2),
        ("return choice((edges + list(cells))[:3])", 1),
        ("return choice([*{*legal(board)}])", 1),
    ] {
        assert_eq!(lines(body), [line], "{body}");
    }
}

#[test]
fn a_use_that_does_not_depend_on_the_order_is_left_alone() {
    for body in [
        "return random.choice(sorted(cells))",
        "return max(cells)",
        "moves = list(cells)\nmoves.sort()\nreturn moves[0]",
        "cells = sorted(cells)\nreturn cells[0]",
        "return choice([it for it in legal(board) if it in CORNERS])",
        "for r, c in CORNERS:\n    score += board[r][c]\n    disc = board[r][c]",
        "for cell in CORNERS:\n    r, c = cell\n    if cell in cells:\n        return True",
        "while cells:\n    cell = cells.pop()",
        "values = {(0, 0): 9}\nreturn max(values, key=values.get)",
        "# return cells.pop()\nprint('cells.pop()')",
        "for corner in {0, 5, 30, 35}:\n    if free(corner): return corner",
        "for cell in cells:\n    start = cell\n    walk(start)\nreturn 0",
        "moves = list(cells)\nreturn sum(f(moves[i]) for i in range(len(moves)))",
        "CORNERS = [(0, 0), (0, 5)]\nreturn CORNERS[0]",
        "def first(CORNERS): return CORNERS[0]",
        "options = legal(board)\nreturn options[0]",
        "return ({'X', 'O'} - {me}).pop()",
        "count = len(cells)\nif count == 1: return list(cells)[0]",
        "if len(cells) == 1: return list(cells)[0]",
        "return max(cells, key=lambda it: (f(it), it))",
        "for score in [f(it) for it in cells]:\n    if score > top: top = score\nreturn top",
        "for it in cells:\n    if (f(it), it) > (top, best): top, best = f(it), it\nreturn best",
        "for it in cells:\n    if f(it) > top: ties = [it]\nreturn choice(sorted(ties))",
        "for it in cells: moves = moves + [it]\nreturn moves",
        "for it in cells: board[it] = me\nreturn board[0]",
    ] {
        assert!(lines(body).is_empty(), "{body}");
    }
}

#[test]
fn broken_and_deeply_nested_code_is_read_without_a_panic() {
    let nested = format!("x = {}s{}", "(".repeat(100_000), ")".repeat(100_000));
    for source in ["for in:\n  return", ") ] = (", "for\n x.append(", "def\n= .sort()", &nested] {
        assert_eq!(lines_that_choose(source), BTreeSet::new());
    }
}
