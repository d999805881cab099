"""A note is a sentence. A shell command in its place was pasted into the wrong block of the PR.

"docker pull registry.k8s.io/pause:3.10" tells a reader nothing of what changed.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from kb.model.edits import TextEdit
from kb.model.findings import Finding, Severity
from kb.verify.facts import Facts

_PROGRAMS = re.compile(
    r"""
    # The release tool gives a note's first letter a capital, so either case counts...
      (?i: awk | bash | bazel | cd | chmod | cosign | crane | crictl | ctr | curl | docker | etcdctl
         | gcloud | gcrane | gh | ginkgo | git | grep | gsutil | helm | jq | krel | kubeadm
         | kubectl | kubetest2? | ls | minikube | mkdir | podman | rm | sed | sh | skopeo | ssh
         | sudo | systemctl | wget | yq )
    # ...but not for a program that is also a word with which notes begin.
    | cat | echo | export | find | go | kind | make
    | Go(?=\ (?:test|build|run|get|install|mod|vet)\ ) | Make(?=\ .*\b[A-Z_]+=)
    | (?:\.{1,2}/|/|[Hh]ack/)[\w./-]+ | [A-Z_]+=\S+
    """,
    re.VERBOSE,
)
# What no sentence has as a word: --flag, a/path, image:tag, KEY=value, "quoted", a pipe
_ARGUMENT = re.compile(r"""-{1,2}\w.*|\S*\w[/:=]\S+|[./~$]\S+|["'].*["']|\|\|?|&&|>>?|\\""")
_FLAG = re.compile(r"-[\w-]+|\|\|?|&&")
_WORD = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
# "supports", "added" and "now" make a sentence. "pods" and "nodes" do not.
_PROSE = re.compile(
    r"""
    (?!(?:pods|nodes|services|events|logs|images|tags|ls|ps|ns)$)
    (?: [a-z]+(?:s|ed|ing|ly) | now | no | not | an? | the | to | for | of | in | on | and | with
      | can | will | are | flag | option | support | fix | bug | command | .*[,:] )
    """,
    re.VERBOSE,
)
_WRAPPING = re.compile(r"^```\w*\n|\n?```$|^`(?=[^`]*`$)|`$")
_MOST_SUBCOMMANDS = 3


def check(facts: Facts) -> Iterator[Finding]:
    for note in facts.notes:
        # Without a PR, a command is an example under some paragraph.
        faulty = [e for e in note.appearances if e.prs and not e.prose and _is_command(e.text)]
        if faulty:
            yield Finding.on_note(
                note,
                "command-note",
                Severity.WARNING,
                "The note is a shell command. Describe the change, or drop the note.",
                term=faulty[0].text,
                appearances=faulty,
                edits=[TextEdit(0, len(faulty[0].text))],
            )


def _is_command(text: str) -> bool:
    lines = _WRAPPING.sub("", text).replace("\\\n", " ").strip().split("\n")
    return all(_is_command_line(line.strip()) for line in lines)


def _is_command_line(line: str) -> bool:
    if line.startswith("$ "):
        return True
    program = _PROGRAMS.match(line)
    if not program or line[program.end() : program.end() + 1] != " " or "`" in line:
        return False
    words = _WORD.findall(line[program.end() :])
    bare = [word for word in words if not _ARGUMENT.fullmatch(word)]
    subcommands = list(takewhile(bare.__contains__, words))
    values = [word for before, word in pairwise(words) if _FLAG.fullmatch(before) and word in bare]
    return (
        len(bare) < len(words)
        and len(subcommands) <= _MOST_SUBCOMMANDS
        and len(bare) == len(subcommands) + len(values)
        and not any(map(_PROSE.fullmatch, bare))
        and not re.search(r"\w\.$", line)
    )
