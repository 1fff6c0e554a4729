"""Ways to make a copy of a bot's source look like other work."""

import ast
import io
import re
import tokenize

REMARKS = ["from the lecture", "seems to help", "TODO: tune", "higher is better", "works now"]
DEAD_CODE = [
    'def show(rows):\n    for text in rows:\n        print(" ".join(text))\n',
    "def inside(a, z):\n    return 0 <= a < 6 and 0 <= z < 6\n",
    'def tally(rows):\n    return {ch: "".join(rows).count(ch) for ch in "BW."}\n',
    "DEBUG = False\nHISTORY = []\n",
]
ALIASES = """amount bag cur data elem entry field gain here item layout look_at mark node obj
outcome part pos probe res seq slot spot stuff thing tile tmp turn unit worth""".split()  # noqa: SIM905


def commented(source, rng):
    """Removes the comments and most docstrings from the source, and adds new comments."""
    source = re.sub(r"  # .*|^ *#.*\n", "", source, flags=re.M)
    source = re.sub(r'(?ms)^ *""".*?"""\n', lambda m: rng.choice(["", "", m[0]]), source)
    return re.sub(
        r"(?m)^def ", lambda _: rng.choice(["", f"# {rng.choice(REMARKS)}\n"]) + "def ", source
    )


def renamed(source, rng):
    nodes = list(ast.walk(ast.parse(source)))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.name for n in nodes if isinstance(n, ast.FunctionDef)} - {"move"}
    pool = [prefix + word for prefix in ("", "my_", "the_") for word in ALIASES]
    fresh = rng.sample([word for word in pool if word not in own], len(own))
    names = {old: new.upper() if old.isupper() else new for old, new in zip(sorted(own), fresh)}
    lines = source.splitlines(keepends=True)
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        (row, start), (_, end) = token.start, token.end
        if token.string in names and token.line[start - 1 : start] != ".":
            lines[row - 1] = lines[row - 1][:start] + names[token.string] + lines[row - 1][end:]
    return "".join(lines)


def laid_out(source, rng):
    unit = rng.choice(["  ", "\t", "   "])
    source = re.sub(r"(?m)^(    )+", lambda m: unit * (len(m[0]) // 4), source)
    return re.sub(r" ([-+*=]=?) ", r"\1", source).replace(", ", ",").replace("\n\n\n", "\n\n")


def reordered(source, rng):
    blocks = source.rstrip().split("\n\n\n")
    places = [i for i, block in enumerate(blocks) if re.search(r"(?m)^def ", block)]
    functions, cut = [blocks[i] for i in places], rng.randrange(1, len(places))
    for i, block in zip(places, functions[cut:] + functions[:cut]):
        blocks[i] = block
    return "\n\n\n".join(blocks) + "\n"


def padded(source, rng):
    for code in rng.sample(DEAD_CODE, 2):
        at = rng.choice(list(re.finditer(r"(?m)^def ", source))).start()
        source = f"{source[:at]}{code}\n\n{source[at:]}"
    return re.sub(r"(?m)^def move.*\n", r"\g<0>    attempts = 0\n", source)


def nudged(source, rng):
    """Adds 1 to a randomly chosen weight in the source."""
    weights = r"(?m)(?:^[A-Z_]+ = |sign \* |[+=] (?=[-\d.]+ \* \()|\)\) \* )-?(\d+)"
    found = rng.choice(list(re.finditer(weights, source)))
    return f"{source[: found.start(1)]}{int(found[1]) + 1}{source[found.end(1) :]}"


class Restructure(ast.NodeTransformer):
    """Rewrites comprehensions, conditional expressions and `+=` as equivalent statements."""

    def visit_AugAssign(self, node):
        total = ast.BinOp(node.target, node.op, node.value)
        return ast.parse(f"{ast.unparse(node.target)} = {ast.unparse(total)}").body

    def visit_Assign(self, node):
        return self.spelled_out(node, ast.unparse(node.targets[0]) + " = ")

    def visit_Return(self, node):
        return self.spelled_out(node, "return ")

    def spelled_out(self, node, lead):
        value, text = node.value, ast.unparse
        if isinstance(value, ast.IfExp):
            yes, no = lead + text(value.body), lead + text(value.orelse)
            return ast.parse(f"if {text(value.test)}:\n {yes}\nelse:\n {no}").body
        if isinstance(value, ast.ListComp):
            start, step = "[]", "out.append({})"
        elif isinstance(value, ast.Call) and text(value.func) == "sum":
            start, step, value = "0", "out += {}", value.args[0]
        else:
            return node
        lines = []
        for loop in value.generators:
            lines.append(f"for {text(loop.target)} in {text(loop.iter)}:")
            lines += [f"if {text(test)}:" for test in loop.ifs]
        lines.append(step.format(text(value.elt)))
        loops = "\n".join(" " * depth + line for depth, line in enumerate(lines))
        return ast.parse(f"out = {start}\n{loops}\n{lead}out").body


def restructured(source, _rng):
    return ast.unparse(Restructure().visit(ast.parse(source))) + "\n"


MIRRORS = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
MIRRORS |= {mirror: operator for operator, mirror in MIRRORS.items()}
OPPOSITES = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
OPPOSITES |= {opposite: operator for operator, opposite in OPPOSITES.items()}


def rewritten(source, kinds, change):
    """Calls `change` on each node of the given kinds, and returns the changed source."""
    tree = ast.parse(source)
    for node in [node for node in ast.walk(tree) if isinstance(node, kinds)]:
        change(node)
    return ast.unparse(tree) + "\n"


def mirrored(source, _rng):
    """Writes each `a < b` as `b > a`."""

    def mirror(node):
        if all(type(operator) in MIRRORS for operator in node.ops):
            node.left, *node.comparators = reversed([node.left, *node.comparators])
            node.ops = [MIRRORS[type(operator)]() for operator in reversed(node.ops)]

    return rewritten(source, ast.Compare, mirror)


def negation(test, rng):
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return test.operand
    if rng.random() < 0.7:
        if isinstance(test, ast.BoolOp):
            dual = ast.Or() if isinstance(test.op, ast.And) else ast.And()
            return ast.BoolOp(dual, [negation(value, rng) for value in test.values])
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in OPPOSITES:
            return ast.Compare(test.left, [OPPOSITES[type(test.ops[0])]()], test.comparators)
    return ast.UnaryOp(ast.Not(), test)


def swapped(source, rng):
    """Swaps the branches of each `if` that has an `else`, and negates its condition."""

    def swap(node):
        if node.orelse:
            node.test, node.body, node.orelse = negation(node.test, rng), node.orelse, node.body

    return rewritten(source, (ast.If, ast.IfExp), swap)


def spelt_out(source, _rng):
    """Writes each `x += y` as `x = x + y`."""

    class SpellOut(ast.NodeTransformer):
        visit_AugAssign = Restructure.visit_AugAssign

    return ast.unparse(SpellOut().visit(ast.parse(source))) + "\n"


def retuned(source, rng):
    """Changes every fraction and every number above 6. Smaller numbers may be coordinates."""
    changed = {}

    def retune(node):
        if type(node.value) is float or (type(node.value) is int and node.value > 6):
            node.value = changed.setdefault(node.value, node.value + rng.randint(1, 5))

    return rewritten(source, ast.Constant, retune)


# The disguises are applied in this order, because the earlier ones rely on the original's layout.
DISGUISES = {
    "constant": nudged,
    "order": reordered,
    "restructuring": restructured,
    "dead code": padded,
    "names": renamed,
    "comments": commented,
    "layout": laid_out,
}
# These keep neither comments nor layout, so they are applied after the disguises above.
REWRITES = {
    "mirrored comparisons": mirrored,
    "swapped branches": swapped,
    "spelt-out operators": spelt_out,
    "all constants": retuned,
}
