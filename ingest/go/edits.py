"""The declarations that differ between two versions of a Go file."""

from collections.abc import Mapping
from dataclasses import dataclass

from ingest.go.outline import GoDeclaration, Piece, cut, declarations, line_at


@dataclass(frozen=True, slots=True)
class DeclarationEdit:
    """A declaration before and after a change. One side is None when it was added or removed."""

    old: GoDeclaration | None
    new: GoDeclaration | None
    line: int
    """In the new file, or in the old one for what was removed."""

    @property
    def declaration(self) -> GoDeclaration:
        declaration = self.new or self.old
        assert declaration
        return declaration

    @property
    def change(self) -> str:
        return "changed" if self.old and self.new else "added" if self.new else "removed"


def edits(old: bytes, new: bytes) -> list[DeclarationEdit]:
    """What was added, changed or removed. To move a declaration or realign it changes nothing."""
    old_pieces, new_pieces = cut(old), cut(new)
    before = _only_in(old_pieces, new_pieces)
    found = []
    for key, declaration in _only_in(new_pieces, old_pieces).items():
        previous = before.pop(key, None)
        if previous is None or previous.text.split() != declaration.text.split():
            found.append(DeclarationEdit(previous, declaration, line_at(new, declaration.offset)))
    return found + [
        DeclarationEdit(gone, None, line_at(old, gone.offset)) for gone in before.values()
    ]


def without_moves(files: Mapping[str, list[DeclarationEdit]]) -> dict[str, list[DeclarationEdit]]:
    """Drop what left one file and came to another as it was, as in a renamed file."""
    every = [edit for found in files.values() for edit in found]
    left = {edit.old.text for edit in every if edit.old and not edit.new}
    moved = left & {edit.new.text for edit in every if edit.new and not edit.old}
    return {
        path: [e for e in found if (e.old and e.new) or e.declaration.text not in moved]
        for path, found in files.items()
    }


def _only_in(pieces: list[Piece], others: list[Piece]) -> dict[tuple[str, bytes], GoDeclaration]:
    unchanged = {piece.text for piece in others}
    return {
        # A file may declare `_` many times; Ginkgo's suites are told apart by their first line.
        (found.name, found.text.partition(b"\n")[0] if found.name == "_" else b""): found
        for piece in pieces
        if piece.text not in unchanged
        for found in declarations(piece)
    }
