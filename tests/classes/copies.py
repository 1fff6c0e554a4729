"""Writes a model-made class of 200 bots for 6x6 Reversi, all derived from the starter file.

    python3 copies.py FOLDER [SEED]

180 bots are independent work, though they share ideas, idioms and round numbers. The other 20 are
disguised copies, which the script lists as JSON. No real student's work is included. The script
needs Python 3.9, for `ast.unparse`.
"""

import json
import random
import re
import sys
from pathlib import Path
from textwrap import indent

from disguises import DISGUISES, REWRITES, commented

STARTER = (Path(__file__).resolve().parents[2] / "engine/templates/bot.py").read_text("utf-8")
INNOCENTS, COPIES = 180, 20
# The copies take turns to get no rewrite, each rewrite alone, and all the rewrites together.
REWRITE_SETS = [[], *([name] for name in REWRITES), list(REWRITES), list(REWRITES)]

# In the code snippets below, `$role` is replaced by one of the names that `ROLES` lists for that
# role, and `<a|b>` is replaced by either a or b. Each student makes these choices at random.
ROLES = {
    "b": "board board board b grid state",
    "me": "me me me player mine",
    "op": "other other opp enemy them opponent",
    "p": "disc who colour color side piece",
    "r": "r r row i y",
    "c": "c c col j x",
    "n": "n count total found acc num",
    "s": "score value points result val",
    "m": "m mv cell option choice",
    "ms": "moves moves legal options candidates",
    "best": "best top best_score highest",
    "pick": "best_move chosen answer pick",
    "next": "after child new_board nxt",
    "eval": "evaluate evaluate evaluate heuristic rate",
    "go": "search look lookahead explore",
    "d": "depth d plies left",
}

# Ideas for an evaluation function. Each has possible names, possible weights, and snippets that
# count the feature for the player `$p`. A snippet's last line is its result.
IDEAS = [
    ("corners corner_count corners_held", "10 20 25 30 50 100", """
[$b[$r][$c] for $r in (0, -1) for $c in (0, -1)].count($p)
--
($b[0][0] + $b[0][<5|-1>] + $b[5][0] + $b[5][5]).count($p)
--
$n = 0
for $r, $c in [(0, 0), (0, 5), (5, 0), (5, 5)]:
    if $b[$r][$c] == $p:
        $n += 1
$n"""),
    ("stable stable_discs safe_discs anchored", "3 4 5 8 10 15", """
safe = set()
for $r, $c, dr, dc in [(0, 0, 1, 1), (0, 5, 1, -1), (5, 0, -1, 1), (5, 5, -1, -1)]:
    for down, across in ((dr, 0), (0, dc)):
        k = 0
        while k < 6 and $b[$r + k * down][$c + k * across] == $p:
            safe.add(($r + k * down, $c + k * across))
            k += 1
len(safe)
--
sides = [$b[0], $b[-1], "".join(ln[0] for ln in $b), "".join(ln[-1] for ln in $b)]
sum(12 - len(e.lstrip($p)) - len(e.rstrip($p)) for e in sides)
--
$n = 0
for rows in ($b, $b[::-1]):
    for step in (1, -1):
        limit = 6
        for line in rows:
            limit = min(limit, 6 - len(line[::step].lstrip($p)))
            if <limit == 0|not limit>:
                break
            $n += limit
$n"""),
    ("edges edge_discs border rim", "1 2 2 3 5", """
($b[0] + $b[-1]).count($p) + sum((ln[0] + ln[-1]).count($p) for ln in $b[1:-1])
--
$n = 0
for k in range(<1, 5|2, 4|6>):
    $n += [$b[0][k], $b[5][k], $b[k][0], $b[k][5]].count($p)
$n
--
sum(1 for $r in range(6) for $c in range(6) if $b[$r][$c] == $p and ($r in (0, 5) or $c in (0, 5)))
"""),
    ("frontier exposed open_discs", "-1 -1 -2 -3 -0.5", """
$n = 0
for $r in range(<6|len($b)>):
    for $c in range(6):
        if $b[$r][$c] == $p:
            near = [ln[max($c - 1, 0):$c + 2] for ln in $b[max($r - 1, 0):$r + 2]]
            if "." in "".join(near):
                $n += 1
$n
--
lines = list($b) + ["".join(column) for column in zip(*$b)]
sum(ln.count($p + ".") + ln.count("." + $p) for ln in lines)
--
own = [($r, $c) for $r in range(1, 5) for $c in range(1, 5) if $b[$r][$c] == $p]
steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
sum(any($b[$r + dr][$c + dc] == "." for dr, dc in steps) for $r, $c in own)"""),
    ("x_squares danger risky bad_squares", "-5 -8 -10 -10 -15 -20", """
$n = 0
for $r, $c, cr, cc in ((1, 1, 0, 0), (1, 4, 0, 5), (4, 1, 5, 0), (4, 4, 5, 5)):
    if <$b[cr][cc] == "."|$b[cr][cc] != $p> and $b[$r][$c] == $p:
        $n += 1
$n
--
sum($b[$r][$c] == $p for $r in (1, <4|-2>) for $c in (1, 4))
--
inward = {0: 1, 5: 4}
free = [($r, $c) for $r in inward for $c in inward if $b[$r][$c] == "."]
len([1 for $r, $c in free if $b[inward[$r]][inward[$c]] == $p])"""),
    ("positional table_score square_values", "1 1 1 2 0.5", """
$n = 0
for $r in range(6):
    for $c in range(6):
        if $b[$r][$c] == $p:
            $n += $table[$r][$c]
$n
--
sum(w for ln, ws in zip($b, $table) for sq, w in zip(ln, ws) if sq == $p)
--
$n = 0
for $r, line in enumerate($b):
    $n += sum($table[$r][$c] for $c, sq in enumerate(line) if sq == $p)
$n"""),
    ("endgame late_discs material", "1 2 3 5 10", """
empty = sum(ln.count(".") for ln in $b)
sum(ln.count($p) for ln in $b) if empty <= <6|8|10|12> else 0
--
flat = "".join($b)
$n = 0
if flat.count(".") < <5|8|10>:
    $n = flat.count($p)
$n
--
filled = 36 - "".join($b).count(".")
"".join($b).count($p) * (filled / 36) ** <2|3|4>"""),
    ("parity odd_regions last_word", "1 2 3 5", """
$n = 0
for half in ($b[:3], $b[3:]):
    for $c in (0, 3):
        region = "".join(ln[$c:$c + 3] for ln in half)
        if region.count(".") % 2 == 0 and $p in region:
            $n += 1
$n
--
holes = "".join($b).count(".")
int(holes % 2 == 0 and holes < <8|10|12> and not legal_moves($b, "B" if $p == "W" else "W"))"""),
    ("mobility freedom move_count", "1 1 2 3 5", """
len(legal_moves($b, $p))
--
reach = legal_moves($b, $p)
len([sq for sq in reach if sq not in ((1, 1), (1, 4), (4, 1), (4, 4))])"""),
]  # fmt: skip

# Search algorithms, each as a helper function and the last lines of move(). The first three look
# one ply ahead.
SEARCHES = [
    ("", "return max($ms, key=lambda $m: $eval(place($b, <*$m|$m[0], $m[1]>, $me), $me, $op))"),
    ("", """$best, $pick = <-9999|-10**9|float("-inf")>, <None|$ms[0]>
for $r, $c in $ms:
    $s = $eval(place($b, $r, $c, $me), $me, $op)
    if $s > $best:
        <$best, $pick = $s, ($r, $c)|$best = $s\n        $pick = ($r, $c)>
return $pick"""),
    ("", """rated = [($eval(place($b, *$m, $me), $me, $op), $m) for $m in $ms]
<return max(rated)[1]|rated.sort(reverse=True)\nreturn rated[0][1]|return sorted(rated)[-1][1]>"""),
    ("""def $go($b, $d, maximizing, $me, $op):
    $p = $me if maximizing else $op
    $ms = legal_moves($b, $p) if $d else []
    if not $ms:
        return $eval($b, $me, $op)
    values = [$go(place($b, *$m, $p), $d - 1, not maximizing, $me, $op) for $m in $ms]
    return max(values) if maximizing else min(values)
""", "return max($ms, key=lambda $m: $go(place($b, *$m, $me), 1, False, $me, $op))"),
    ("""def $go($b, $me, $op, $d):
    if <$d == 0|$d < 1> or not legal_moves($b, $me):
        return $eval($b, $me, $op)
    $best = <-9999|-float("inf")>
    for $r, $c in legal_moves($b, $me):
        $best = max($best, -$go(place($b, $r, $c, $me), $op, $me, $d - 1))
    return $best
""", "return min($ms, key=lambda $m: $go(place($b, *$m, $me), $op, $me, 1))"),
    ("""def $go($b, $d, alpha, beta, $me, $op):
    $ms = legal_moves($b, $me) if $d > 0 else []
    if <not $ms|len($ms) == 0>:
        return $eval($b, $me, $op)
    for $m in $ms:
        $next = place($b, $m[0], $m[1], $me)
        alpha = max(alpha, -$go($next, $d - 1, -beta, -alpha, $op, $me))
        if alpha >= beta:
            break
    return alpha
""", """$best, $pick = <-100000|-1e9>, $ms[0]
for $m in $ms:
    $s = -$go(place($b, *$m, $me), 1, -1e9, -$best, $op, $me)
    if $s > $best:
        $best, $pick = $s, $m
return $pick"""),
]  # fmt: skip
SHORTCUTS = [
    "for $m in $ms:\n    if $m in [(0, 0), (0, 5), (5, 0), (5, 5)]:\n        return $m\n",
    "grab = [($r, $c) for $r, $c in $ms if $r in (0, 5) and $c in (0, 5)]\n"
    "if grab:\n    return <grab[0]|random.choice(grab)>\n",
    "for $r, $c in $ms:\n    if $r % 5 == 0 and $c % 5 == 0:\n        return $r, $c\n",
]


def weight_table(rng):
    corner, beside, x = (
        rng.choice([20, 30, 50, 100]),
        -rng.choice([3, 5, 10, 20]),
        -rng.choice([7, 10, 25, 50]),
    )
    edge, ring, centre = rng.choice([2, 5, 10]), rng.choice([-2, -1, 0, 1]), rng.choice([0, 1, 3])
    rows = [[corner, beside, edge], [beside, x, ring], [edge, ring, centre]]
    return (
        "$table = [\n" + "".join(f"    {row + row[::-1]},\n" for row in rows + rows[::-1]) + "]\n"
    )


def evaluation(rng, ideas, kept):
    """Returns the source of an evaluation function. `kept` names the starter's terms to keep."""
    constants, helpers, body = "", [], "$s = 0\n"
    if kept:
        constants = f"CORNER = {rng.choice([20, 20, 20, 25, 30, 50])}\n"
        body = "corners = [$b[r][c] for r in (0, -1) for c in (0, -1)]\n"
        body += "$s = CORNER * (corners.count($me) - corners.count($op))\n"
    if kept == "all":
        body += "mobility = len(legal_moves($b, $me)) - len(legal_moves($b, $op))\n$s += mobility\n"
    inline, named = rng.choice([0, 0, 0.5, 1]), rng.choice(["", "", "W_{}", "{}_WEIGHT", "{}"])
    for names, weights, ways in ideas:
        name, weight = rng.choice(names.split()), rng.choice(weights.split())
        *lines, result = rng.choice(ways.split("\n--\n")).strip().split("\n")
        steps = "".join(line + "\n" for line in lines)
        if "$table" in ways:
            constants += weight_table(rng)
        if named:
            constants += f"{named.format(name.upper())} = {weight}\n"
            weight = named.format(name.upper())
        if rng.random() < inline:
            steps += f"$s += sign * {weight} * {result if result == '$n' else f'({result})'}\n"
            body += "for $p, sign in (($me, 1), ($op, -1)):\n" + indent(steps, "    ")
        else:
            helpers.append(f"def {name}($b, $p):\n" + indent(f"{steps}return {result}\n", "    "))
            gap = f"({name}($b, $me) - {name}($b, $op))"
            body += f"$s <+=|+=|= $s +> <{weight} * {gap}|{gap} * {weight}>\n"
    return [
        constants,
        *helpers,
        "def $eval($b, $me, $op):\n" + indent(body + "return $s\n", "    "),
    ]


def innocent(rng):
    """Returns the source of an independent bot, and whether the bot holds substantial work."""
    if rng.random() < 0.14:
        constant = STARTER.replace("CORNER = 20", f"CORNER = {rng.choice([10, 25, 30, 50, 100])}")
        return rng.choice([STARTER, commented(STARTER, rng), constant]), False
    names = {role: rng.choice(words.split()) for role, words in ROLES.items()}
    names["table"] = rng.choice(["WEIGHTS", "TABLE", "VALUES", "SQUARES"])
    search = rng.choice([None, None, None, *SEARCHES[:3] * 3, *SEARCHES[3:]])
    if search is None or rng.random() < 0.4:
        names.update(b="board", me="me", op="other", eval="evaluate")
    if search in SEARCHES[:3]:
        kept = rng.choice(["all", "all", "corners", ""])
        ideas = rng.sample(IDEAS[bool(kept) : -1 if kept == "all" else None], rng.randint(1, 5))
    else:  # A two-ply search would be too slow with mobility, or with a scan of every square.
        kept, ideas = "corners", rng.sample([IDEAS[i] for i in (1, 2, 4, 6)], rng.randint(1, 3))
    parts = evaluation(rng, ideas, kept)
    head, tail = STARTER[: STARTER.index("CORNER =")], STARTER[STARTER.index("if __name__") :]
    if search is None:
        parts.append(STARTER[STARTER.index("def move") : -len(tail)])
    else:
        body = (
            '$op = <"W" if $me == "B" else "B"|"B" if $me == "W" else "W"|"BW".replace($me, "")>\n'
        )
        body += "$ms = legal_moves($b, $me)\n"
        body += rng.choice(["random.shuffle($ms)\n", ""])
        body += rng.choice(SHORTCUTS) if rng.random() < 0.3 else ""
        parts += [
            search[0],
            "def move($b, $me):\n" + indent(body, "    ") + indent(search[1], "    "),
        ]
    if rng.random() < 0.3:
        head, tail = "import random\n", ""
    source = "\n\n\n".join(part.strip() for part in [head, *parts, tail] if part) + "\n"
    source = re.sub(r"<(?![ =])([^>|]*\|[^>]*)>", lambda m: rng.choice(m[1].split("|")), source)
    source = re.sub(r"\$([a-z]+)", lambda m: names[m[1]], source)
    return commented(source, rng) if rng.random() < 0.6 else source, len(ideas) >= 3


def main(folder, seed="1"):
    rng = random.Random(seed)
    students = [innocent(rng) for _ in range(INNOCENTS)]
    sources = [source for source, _ in students]
    names = [
        f"s{number:03}" for number in rng.sample(range(INNOCENTS + COPIES), INNOCENTS + COPIES)
    ]
    originals = rng.sample([i for i, (_, worked) in enumerate(students) if worked], COPIES)
    copies = []
    for number, original in enumerate(originals):
        chosen = rng.sample(
            [name for name in DISGUISES if name != "restructuring"], rng.randint(2, 5)
        )
        chosen += ["restructuring"] if number % 4 == 0 else []
        chosen = [name for name in DISGUISES if name in chosen]
        source = sources[original]
        for name in chosen:
            source = DISGUISES[name](source, rng)
        copies.append(
            {
                "copy": names[len(sources)],
                "original": names[original],
                "disguise": ", ".join(chosen),
            }
        )
        sources.append(source)
    for number, copy in enumerate(copies):
        for name in REWRITE_SETS[number % len(REWRITE_SETS)]:
            sources[INNOCENTS + number] = REWRITES[name](sources[INNOCENTS + number], rng)
            copy["disguise"] += f", {name}"
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, source in zip(names, sources):
        Path(folder, f"{name}.py").write_text(source, "utf-8")
    print(json.dumps(copies, indent=2))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: python3 copies.py FOLDER [SEED]")
    main(*sys.argv[1:])
