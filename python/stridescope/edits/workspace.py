"""The files as edited so far, and the recorded kernels in them. Nothing here writes to a file."""

import base64
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from .compiler import Compiled, Observations, compile_kernel, describe_error
from .files import Refusal, SourceFile
from .indices import Complaint, Edit
from .patch import Patch
from .proposals import Proposer, refusal_of
from .rebuild import Json

LEAST_BLOCK_SIZE = 16
Files = Mapping[str, SourceFile]


@dataclass(frozen=True, eq=False)
class Specialisation:
    entry: int
    record: Json
    is_varied: bool = False  # it has other block sizes than any that were recorded

    @cached_property
    def key(self) -> str:
        """What its TTIR depends on, beside the source. An autotuner's configurations often differ in nothing else."""
        options = {name: value for name, value in self.record["options"].items() if name != "num_stages"}
        return json.dumps(self.record | {"options": options}, sort_keys=True)

    @cached_property
    def places(self) -> set[tuple[str, str]]:
        """The file and name of each function that it is made of."""
        named = ((each["file"], each["function"]) for each in self.record["definitions"])
        return {(os.path.realpath(file), function.rpartition(".")[2]) for file, function in named}


def with_other_sizes(record: Json, factors: list[float]) -> Json | None:
    """Scales each constexpr that may be a block size, by the factors in turn."""
    constants, count = [], 0
    for constant in record["constexprs"]:
        value = constant["value"]
        if type(value) is int and value >= LEAST_BLOCK_SIZE and value.bit_count() == 1:
            scaled = int(value * factors[count % len(factors)])
            constant, count = constant | {"value": scaled if scaled >= LEAST_BLOCK_SIZE else 2 * value}, count + 1
        constants.append(constant)
    return record | {"constexprs": constants} if count else None


class Workspace:
    def __init__(self, records: list[Json]) -> None:
        self.originals: dict[str, SourceFile] = {}
        self.edited: dict[str, SourceFile] = {}
        self.compiled: dict[tuple[object, ...], Compiled | str] = {}
        self.proposer: tuple[int, Proposer] | None = None
        self.edits: list[Edit] = []
        self.trials: dict[tuple[int, ...], Files] = {}
        by_function: dict[tuple[str, int], list[Specialisation]] = {}
        for entry, record in enumerate(records):
            function = record["source"]["file"], record["source"]["line"]
            by_function.setdefault(function, []).append(Specialisation(entry, record))
        self.kernels = {kernel[0].entry: kernel for kernel in by_function.values()}

    def original(self, path: str) -> SourceFile:
        if path not in self.originals:
            self.originals[path] = SourceFile.read(path)
        return self.originals[path]

    def compile(self, specialisation: Specialisation, files: Files) -> Compiled | str:
        """Or says why not."""
        key = specialisation.key, *(files.get(path) for path, _ in sorted(specialisation.places))
        if key not in self.compiled:
            try:
                self.compiled[key] = compile_kernel(
                    specialisation.record, lambda path: files.get(path) or self.original(path)
                )
            except Exception as error:
                self.compiled[key] = describe_error(error)
        return self.compiled[key]

    def vary(self, kernel: list[Specialisation]) -> None:
        """Adds a specialisation with other block sizes, if the kernel takes any. Small ones are quick to check."""
        for factors in ([0.5, 0.25], [0.5], [2]) if not kernel[-1].is_varied else []:
            record = with_other_sizes(kernel[0].record, list(factors))
            varied = Specialisation(kernel[0].entry, record, is_varied=True) if record else None
            if varied and isinstance(self.compile(varied, {}), Compiled):
                kernel.append(varied)
                return

    def describe(self, specialisation: Specialisation, **stages: Files) -> Json:
        described: Json = {"entry": specialisation.entry, "is_varied": specialisation.is_varied}
        for stage, files in stages.items():
            result = self.compile(specialisation, files)
            if isinstance(result, str):
                return described | {"error": result}
            described[stage] = result.ttir
        return described

    def compile_kernel(self, kernel: int) -> Json:
        recorded = (each for each in self.kernels[kernel] if not each.is_varied)
        return {"versions": [self.describe(each, current=self.edited) for each in recorded]}

    def proposer_of(self, kernel: int) -> Proposer:
        if not self.proposer or self.proposer[0] != kernel:
            seen = Observations()
            for specialisation in (each for each in self.kernels[kernel] if not each.is_varied):
                if isinstance(result := self.compile(specialisation, self.edited), Compiled):
                    seen.add(result.seen)
            self.proposer = kernel, Proposer(seen)
        return self.proposer[1]

    def propose(self, kernel: int, kind: str, variant: int, sites: list[Json]) -> Json:
        """For each site an edit's number, a refusal, or neither if there is no such variant."""
        answers: list[Json] = []
        for site in sites:
            complaint = Complaint(site["reason"] or "", site["scalar"] or "", site["cause_line"])
            place = site["file"], site["line"], site["column"]
            proposer = self.proposer_of(kernel)
            answers.append({"last_line": proposer.last_line(place)})
            for edit in proposer.edits(kind, place, complaint)[variant : variant + 1]:
                refusal = refusal_of(edit)
                answers[-1] |= {"refusal": refusal} if refusal else {"edit": len(self.edits)}
                self.edits.append(edit)
        return {"proposals": answers}

    def try_edits(self, edits: list[int]) -> Json:
        """Compiles every specialisation, of any kernel, that has a function which they change."""
        patch = Patch()
        try:
            for number in edits:
                self.edits[number](patch)
            files = self.trials[tuple(edits)] = self.edited | patch.apply()
        except Refusal as refusal:
            return {"refusal": str(refusal)}
        except SyntaxError:
            return {"refusal": "statement"}
        changed = {(function.file.path, function.node.name) for function in patch.functions.values()}
        versions = []
        for kernel in (kernel for kernel in self.kernels.values() if any(each.places & changed for each in kernel)):
            self.vary(kernel)
            versions += [self.describe(each, original={}, current=self.edited, trial=files) for each in kernel]
        return {"versions": versions}

    def accept(self, edits: list[int]) -> Json:
        self.edited = dict(self.trials[tuple(edits)])
        kept = [None, *self.edited.values()]
        self.compiled = {key: value for key, value in self.compiled.items() if all(file in kept for file in key[1:])}
        self.proposer = None
        self.trials.clear()
        return {}

    def list_changes(self) -> Json:
        records = (each.record for kernel in self.kernels.values() for each in kernel)
        definitions = [each for record in records for each in record["definitions"]]
        changes = []
        for path, file in sorted(self.edited.items()):
            recorded = {each["sha256"] for each in definitions if os.path.realpath(each["file"]) == path}
            changes.append(
                {
                    "path": path,
                    "sha256": file.original.sha256,
                    "is_as_captured": recorded == {file.original.sha256},
                    "contents": base64.b64encode(file.data).decode(),
                    "hunks": base64.b64encode(file.hunks()).decode(),
                }
            )
        return {"changes": changes}
