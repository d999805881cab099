import json
import re
from pathlib import Path

import pytest

from ingest.errors import InputError
from kb.rules.load import load_rules, read_rule
from tests.building import changelog, run_kb
from tests.rules.running import result_of
from tests.verify.rule_notes import SOURCE

MANUAL = (Path(__file__).parents[2] / "docs/rule-format.md").read_text()
[EXAMPLE] = re.findall(r"```yaml\n(format: .*?)```", MANUAL, re.DOTALL)


def written(folder, text):
    (file := folder / "mine.yaml").write_text(text)
    return file


def test_the_manuals_example_runs_on_the_sample(tmp_path):
    (tmp_path / "rules").mkdir()
    written(tmp_path / "rules", EXAMPLE)
    assert run_kb("build", "--no-site", "--rules", "rules", cwd=tmp_path).returncode == 0
    results = json.loads(
        run_kb("rules", "ready-condition", "--format", "json", cwd=tmp_path).stdout
    )
    assert {(result["verdict"], len(result["cases"])) for result in results} == {("holds", 3)}


def test_a_file_saved_on_windows(tmp_path):
    clean = read_rule(written(tmp_path, EXAMPLE))
    (tmp_path / "mine.yaml").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_rule(tmp_path / "mine.yaml") == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format: 1", "format: 2", "format: .* Upgrade kb"),
        ("statement:", "statment:", "statment: unknown key"),
        ("name: ready-condition", "name: pinned-images", "name: pinned-images is already"),
        ("name: ready-condition", "name: a\nname: b", "name is given twice"),
        ("name: ready-condition", "name: a\nsince: soon", "since: expected a release"),
        ("path: pkg", "path: ../pkg", r"parts\[0\].bindings\[0\].path"),
        ("(*v1.Pod) bool", "bool of (", r"bindings\[0\].signature"),
        ("IsPodReady(pod)", "IsPodReady(pod", r"parts\[0\].call: line 1 is not a Go statement"),
        ("    inputs:", f"    inputs:\n      n: {[*range(2000)]}", "more than 5,000 cases"),
        ("name: ready-condition", "name: !!python/object/apply:os.getcwd []", "constructor"),
        ("format: 1", f"format: 1 #{'x' * 100_000}", "the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_by_file_and_key(tmp_path, old, new, cause):
    assert old in EXAMPLE
    file = written(tmp_path, EXAMPLE.replace(old, new))
    with pytest.raises(InputError, match=f"{re.escape(str(file))}.*{cause}"):
        load_rules([tmp_path])


def test_a_rules_go_reaches_nothing_outside(repo, tmp_path):
    mark = tmp_path / "mark"
    text = EXAMPLE.replace("imports:", "imports:\n  os: os").replace(
        "IsPodReady(pod)", f'os.WriteFile("{mark}", nil, 0) == nil && IsPodReady(pod)'
    )
    assert result_of(read_rule(written(tmp_path, text)), repo, SOURCE).verdict == "unchecked"
    assert not mark.exists()


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("IsPodReady(pod)", 'status == "True"', "never calls IsPodReady"),
        ('want.ready = status == "True"', "_ = status", "expects nothing"),
    ],
)
def test_a_rule_that_cannot_fail_does_not_hold(repo, tmp_path, old, new, reason):
    result = result_of(read_rule(written(tmp_path, EXAMPLE.replace(old, new))), repo, SOURCE)
    assert (result.verdict, reason in result.reason) == ("unchecked", True)


VALIDATION = """package names

import (
	"regexp"
	"strings"
)

var label = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`)

func IsLabel(s string) bool { return !strings.ContainsAny(s, "._") && label.MatchString(s) }

func IsFree(name string) bool { return <-answers }
"""
ABOUT_NAMES = """
format: 1
name: NAME
statement: Only a name of small letters and inner dashes is accepted.
parts:
  - name: names
    checks: only such names are accepted
    inputs: {name: [web-1, web.1, Web, web-, "web\\n"]}
    call: got.accepted = FUNCTION(name)
    expect: want.accepted = name == "web-1"
    bindings: [{path: pkg/names/names.go, function: FUNCTION, signature: (string) bool}]
"""


def test_check_names_each_rule_that_could_not_run(repo, tmp_path):
    repo.commit({**SOURCE, "pkg/names/names.go": VALIDATION}, tag="v1.24.2")
    (tmp_path / "rules").mkdir()
    for name, function in {"runs": "IsLabel", "waits": "IsFree", "lost": "IsLable"}.items():
        rule = ABOUT_NAMES.replace("NAME", name).replace("FUNCTION", function)
        (tmp_path / f"rules/{name}.yaml").write_text(rule)
    (tmp_path / "draft.md").write_text(changelog({"v1.24.2": {7: "Mended a count."}}))
    options = "--repo", repo.path, "--rules", "rules", "--format", "json"
    done = run_kb("check", "draft.md", *options, cwd=tmp_path)
    warnings = [line for line in done.stderr.splitlines() if line.startswith("warning: rule")]
    assert warnings == [
        'warning: rule lost is unchecked at v1.24.2. The part "names" could not run: '
        "IsLable is not in pkg/names/names.go.",
        'warning: rule waits is unchecked at v1.24.2. The part "names" could not run: '
        "the evaluator does not support the channel receive, at pkg/names/names.go:12.",
    ]
    assert "did not run, as they need running programs" in done.stderr
    assert done.returncode == 0
    assert (
        result_of(read_rule(tmp_path / "rules/runs.yaml"), repo, {}, "v1.24.3").verdict == "holds"
    )
