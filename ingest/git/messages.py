"""What a commit message says about pull requests and about other commits."""

import re
from dataclasses import dataclass

# Merge pull request #61317 from someone/automated-cherry-pick-of-#61201-upstream-release-1.9
_MERGE = re.compile(r"Merge pull request #(\d{1,9}) from [^/\s]*/?(\S*)")
# Escape terminal special characters in kubectl (#112553)
SQUASH_NUMBER = re.compile(r"\(#(\d{1,9})\)$")
# Merge remote-tracking branch 'origin/master' into release-1.9
_MASTER_MERGE = re.compile(
    r"Merge (?:remote-tracking )?branch '(?:\w+/)?(?:master|main)'.{0,200} into '?release-"
)
# The merge robots' own words, which stand before the title. "batch tested with" is among them.
_ROBOT = re.compile(r"(?:Automatic merge from submit-queue|Auto commit by PR queue bot).*")
_UPSTREAM = re.compile(r"^Kubernetes-commit: ([0-9a-f]{40})", re.MULTILINE)
_PICKED_COMMIT = re.compile(r"cherry[- ]picked from commit ([0-9a-f]{7,40})")
_REVERTED_COMMIT = re.compile(r"This reverts commit ([0-9a-f]{7,40})")
_RELEASE_NOTE = re.compile(r"``` ?release-notes?\b([^`]*(?:``?[^`]+)*)```")

# #123, PR#123, kubernetes/kubernetes#123 or the address of a pull request, but no other project's.
_REFERENCE = r"""
    (?: (?:PRs?|pull[ ]requests?) [ ]? \#?
      | (?:kubernetes/kubernetes)? \#
      | <? https?://github\.com/(?:kubernetes|GoogleCloudPlatform)/kubernetes/pull/
    ) \d{1,9} \b
"""
_REFERENCES = rf"{_REFERENCE} (?: (?:[ ,&+>]|and){{1,8}} {_REFERENCE} )*"
# "Cherry pick of #1 #2 on release-1.9", "PR backports #1, #2", "1.9 edition of #1"
_PICKED_IN_TEXT = re.compile(
    rf"""
    \b (?: (?:cherry[- ]?)?pick(?:s|ed|ing)? | back-?port(?:s|ed|ing)? | (?:edition|version)[ ]of )
    (?: [ ](?:of|from|for|the) ){{0,2}} [ :]{{0,3}} (?:PRs?[ ](?=http))?
    ( {_REFERENCES} | (?<=of[ ]) \d{{4,9}}(?![.\w]) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# automated-cherry-pick-of-#1-#2-upstream-release-1.9, backport-104-to-release-1.9
_PICKED_IN_BRANCH = re.compile(
    r"(?:cherr?y?[-_]?pick|backport)s?(?:[-_]of)?((?:[-_/]{0,2}(?:#\d{1,9}|(?<!\d)\d{3,9})(?![.\da-z]))+)",
    re.IGNORECASE,
)
# "Reverts kubernetes/kubernetes#1", 'Revert "Merge pull request #1', "This reverts #1 and #2"
_REVERTED_IN_TEXT = re.compile(
    rf"""
    (?: ^ | (?<=[.:\]][ ]) ) (?: this[ ](?:(?:PR|change|commit)[ ])? )?
    revert(?:s|ed|ing)? :? [ ] (?: of[ ] | "?Merge[ ] )? ( {_REFERENCES} )
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
# GitHub's button names the branch revert-88936-http-trace.
_REVERTED_IN_BRANCH = re.compile(r"revert[-_](?:pr[-_]?)?#?(\d{1,9})(?![.\da-z])", re.IGNORECASE)
_PARTIAL = re.compile(r"\bpart(?:ial(?:ly)?|ly|s? of)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class NamedPr:
    """A pull request that a message names, and where it does so."""

    pr: int
    basis: str


@dataclass(frozen=True, slots=True)
class Message:
    title: str
    """The title of the pull request that it merges, else its subject."""
    pr: int | None = None
    squash: bool = False
    """`pr` comes from a subject that ends in "(#123)", which a cherry-pick would repeat."""
    merges_master: bool = False
    upstream: str | None = None
    """The commit of kubernetes/kubernetes that a mirror's commit copies."""
    picked: tuple[NamedPr, ...] = ()
    picked_commits: tuple[str, ...] = ()
    reverted: tuple[NamedPr, ...] = ()
    reverted_commits: tuple[str, ...] = ()
    release_note: str | None = None
    """The text of its release-note block."""


def read_message(text: str) -> Message:
    """Read a whole commit message.

    >>> read_message("Merge pull request #12 from a/cherry-pick-of-#10-release-1.9").picked
    (NamedPr(pr=10, basis='branch name'),)
    """
    subject, _, body = text.strip().replace("\r", "").partition("\n")
    title, pr, branch, place = subject, None, "", "commit message"
    if merge := _MERGE.match(subject):
        body = _ROBOT.sub("", body).strip()
        title, pr, branch, place = body.partition("\n")[0], int(merge[1]), merge[2], "merge body"
    elif squash := SQUASH_NUMBER.search(subject):
        title, pr, place = subject[: squash.start()].rstrip(), int(squash[1]), "squash subject"
    words = body if merge else f"{title}\n{body}"
    # Few messages hold these words, and testing for them is far quicker than the patterns.
    lowered = f"{branch} {words}".lower()
    picks = any(word in lowered for word in ("pick", "port", "n of "))
    reverts = "revert" in lowered and not is_partial(title)
    upstream, note = _UPSTREAM.findall(body), _RELEASE_NOTE.search(body)
    return Message(
        title="" if _UPSTREAM.match(title) else title,
        pr=pr,
        squash=pr is not None and not merge,
        merges_master=bool(_MASTER_MERGE.match(subject)),
        upstream=upstream[-1] if upstream else None,
        picked=_picked(branch, words, place) if picks else (),
        picked_commits=tuple(_PICKED_COMMIT.findall(body)) if picks else (),
        reverted=_reverted(branch, words, place) if reverts else (),
        reverted_commits=tuple(_REVERTED_COMMIT.findall(body)) if reverts else (),
        release_note=note[1].strip() if note else None,
    )


def picked_prs(text: str) -> list[int]:
    """The pull requests that a text says it is a cherry-pick of.

    >>> picked_prs("Manual pick of #12 and #13, for #14."), picked_prs("Picks up a fix for #12")
    ([12, 13], [])
    """
    return _numbers(_PICKED_IN_TEXT.findall(text))


def reverted_prs(text: str) -> list[int]:
    """The pull requests that a text says it reverts.

    >>> reverted_prs("Reverts #12 and #13, which caused #14."), reverted_prs("Do not revert #12")
    ([12, 13], [])
    """
    return _numbers(_REVERTED_IN_TEXT.findall(text))


def is_partial(text: str) -> bool:
    """Whether the description of a revert says that it undoes only a part."""
    return bool(_PARTIAL.search(text))


def _picked(branch: str, words: str, place: str) -> tuple[NamedPr, ...]:
    in_branch = _numbers(_PICKED_IN_BRANCH.findall(branch))
    if in_branch and branch.startswith("automated-"):
        # The script lists every original, and the body quotes their titles, numbers and all.
        return _named(in_branch, "branch name")
    in_text = [pr for pr in picked_prs(words) if pr not in in_branch]
    return _named(in_branch, "branch name") + _named(in_text, place)


def _reverted(branch: str, words: str, place: str) -> tuple[NamedPr, ...]:
    if match := _REVERTED_IN_BRANCH.match(branch):
        return _named([int(match[1])], "branch name")
    return _named(reverted_prs(words), place)


def _numbers(lists: list[str]) -> list[int]:
    return list(dict.fromkeys(int(number) for text in lists for number in _NUMBER.findall(text)))


def _named(prs: list[int], basis: str) -> tuple[NamedPr, ...]:
    return tuple(NamedPr(pr, basis) for pr in prs)
