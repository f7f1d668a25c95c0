"""The functions that edits add to a file. They hold all that an edit tests at run time.

The limits are those of core/engine/targets: the contract of a descriptor, and Intel's surfaces. The spellings are
those that Intel's compiler believes, as docs/compilers.md lists them.
"""

import ast

from .files import SourceFile, own_nodes
from .rebuild import is_jit

HELPERS = {
    "make_descriptor": '''
@{jit}
def {name}(base, shape, strides, BLOCK: {tl}.constexpr):
	"""A descriptor that is always legal. If the tensor does not suit one, `locate_tile` finds no tile in it."""
	UNIT: {tl}.constexpr = 128 // base.dtype.element_ty.primitive_bitwidth  # elements in 16 bytes
	width, pitch, skew = shape[-1], strides[-2], base.to({tl}.int64) % 16
	ok = skew == 0 and strides[-1] == 1 and width % UNIT == 0
	ok = ok and 4 * UNIT <= width and width <= pitch and pitch <= 2**20 * UNIT
	for axis in {tl}.static_range(len(shape) - 1):
		ok = ok and 0 < shape[axis] and shape[axis] <= 2**24
		ok = ok and 0 < strides[axis] and strides[axis] // UNIT <= 2**30 and strides[axis] % UNIT == 0
	# Products with UNIT show the compiler what is aligned.
	width = {tl}.where(ok, width // UNIT, 1).to({tl}.int32) * UNIT
	return {tl}.make_tensor_descriptor(
		{tl}.multiple_of(base - skew * UNIT // 16, 16),
		[{tl}.where(ok, size, 1).to({tl}.int32) for size in shape[:-1]] + [width],
		[{tl}.where(ok, stride // UNIT, 0) * UNIT for stride in strides[:-1]] + [1],
		BLOCK[:-1] + [max(BLOCK[-1], UNIT)],
	)
''',
    "locate_tile": '''
@{jit}
def {name}(desc, offsets):
	"""Whether the descriptor can move the tile at these offsets, and the offsets to give it."""
	UNIT: {tl}.constexpr = 128 // desc.dtype.primitive_bitwidth
	fits = desc.strides[0] > 0 and offsets[-1] % UNIT == 0
	for axis in {tl}.static_range(len(offsets)):
		fits = fits and 0 <= offsets[axis] and offsets[axis] < desc.shape[axis]
		fits = fits and offsets[axis] <= 2**24 - desc.block_shape[axis]
	at = [{tl}.cast(offset, {tl}.int32) for offset in offsets]
	return fits, at[:-1] + [at[-1] // UNIT * UNIT]
''',
    "tile_pointers": '''
@{jit}
def {name}(base, shape, strides, offsets, BLOCK: {tl}.constexpr):
	"""The pointers and the mask of a tile. An axis whose shape is None is not checked."""
	at, mask = 0, True
	for axis in {tl}.static_range(len(BLOCK)):
		index = offsets[axis] + {tl}.arange(0, BLOCK[axis]).to({tl}.int64)
		at = {tl}.expand_dims(at, -1) + index * strides[axis]
		mask = {tl}.expand_dims(mask, -1)
		if shape[axis] is not None:
			mask = mask & (index >= 0) & (index < shape[axis])
	return base + at, mask
''',
}


def unused_name(stem: str, taken: set[str]) -> str:
    numbered = (f"{stem}{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (stem, *numbered) if name not in taken)


def home_of_helpers(file: SourceFile) -> ast.stmt:
    """They go before this statement, since a script may launch a kernel as soon as it has defined it."""
    paths = [[*reversed(file.ancestors(node)), node] for node in file.definitions if is_jit(node)]
    if not paths:
        return next(node for node in file.tree.body if not isinstance(node, ast.Import | ast.ImportFrom | ast.Expr))
    first = min(paths, key=lambda path: file.span(path[-1]))
    depth = 1
    # Within `if HAS_TRITON:` and the like, if that holds every kernel.
    while isinstance(first[depth], ast.If | ast.Try):
        if not all(path[depth + 1 :] and path[depth + 1] in getattr(first[depth], "body", []) for path in paths):
            break
        depth += 1
    home = first[depth]
    assert isinstance(home, ast.stmt)
    return home


class Preamble:
    """What a file calls Triton and the helpers, and the text that it still needs for that."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.home = home_of_helpers(file)
        self.taken = file.original.names | {node.name for node in file.definitions}
        self.added: dict[str, str] = {}
        self.imports: list[str] = []
        self.known: dict[str, str] = {}  # "triton.language" -> "tl"
        for node in own_nodes(file.tree):
            if isinstance(node, ast.Import | ast.ImportFrom) and node.lineno < self.home.lineno:
                self.learn(node)
        self.language = self.name_of("triton.language", "tl", "import triton.language as {}")
        self.jit = self.name_of("triton.jit", "jit", "from triton import jit as {}")

    def learn(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            whole = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            self.known.setdefault(whole, alias.asname or alias.name)

    def name_of(self, member: str, stem: str, statement: str) -> str:
        if member in self.known:
            return self.known[member]
        if "triton" in self.known:
            return self.known["triton"] + member.removeprefix("triton")
        name = unused_name(stem, self.taken)
        self.imports.append(statement.format(name).replace("jit as jit", "jit"))
        return name

    def helper(self, stem: str) -> str:
        """Its name. One that an earlier edit has added is used again."""
        for node in own_nodes(self.file.tree):
            is_namesake = isinstance(node, ast.FunctionDef) and node.name.startswith(stem)
            if is_namesake and ast.dump(node) == ast.dump(ast.parse(self.text_of(stem, vars(node)["name"])).body[0]):
                return str(vars(node)["name"])
        return self.added.setdefault(stem, unused_name(stem, self.taken))

    def text_of(self, stem: str, name: str) -> str:
        return HELPERS[stem].format(name=name, jit=self.jit, tl=self.language).lstrip("\n")

    def lines(self) -> list[str]:
        """Indented with tabs."""
        parts = ["".join(line + "\n" for line in self.imports)] if self.imports else []
        parts += [self.text_of(stem, self.added[stem]) for stem in HELPERS if stem in self.added]
        return "".join(part + "\n\n" for part in parts).splitlines()
