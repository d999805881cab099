"""What `kb diff` and the checks are told of flags and subcommands."""

import pytest

from ingest.runtime import Runtime
from kb.evidence.timelines import declaration_spans
from kb.evidence.tree import TreeSource
from kb.model.evidence import Absent, Unknown
from kb.model.subjects import Declaration, Subject
from kb.query.declaration_changes import declaration_changes

MAIN = """package main

import (
	"os"

	"example.com/outside"
	"github.com/spf13/cobra"
	"k8s.io/kubernetes/pkg/shared"
)

func main() {
	root, get, run := &cobra.Command{Use: "kubectl"}, &cobra.Command{Use: "get"}, newRun()
	root.AddCommand(get, run)
	%s
	root.Execute()
}

func newRun() *cobra.Command { return &cobra.Command{Use: "run", Aliases: []string{"start"}} }
"""
SHARED = """package shared

import "github.com/spf13/cobra"

func AddAll(cmd *cobra.Command) { cmd.Flags().Bool("all", false, "u") }
"""
OWN = 'get.Flags().Bool("all", false, "u")'
GLOBAL = 'root.PersistentFlags().Bool("all", false, "u")'
UNSEEN = "outside.AddFlags(get)"
NEW = 'get.AddCommand(&cobra.Command{Use: "logs"})'


def release_each(repo, bodies):
    for patch, body in enumerate(bodies):
        files = {"cmd/kubectl/main.go": MAIN % body, "pkg/shared/shared.go": SHARED}
        repo.commit(files, tag=f"v1.30.{patch}")


@pytest.mark.parametrize(
    ("bodies", "expected"),
    [
        ([OWN, "shared.AddAll(get)"], []),
        (["shared.AddAll(get)", ""], ["kubectl get: --all removed"]),
        (
            ["shared.AddAll(get)", "shared.AddAll(run)"],
            ["kubectl get: --all removed", "kubectl run: --all added"],
        ),
        (["", GLOBAL], ["kubectl: --all added"]),
        ([OWN, GLOBAL], ["kubectl: --all added", "kubectl get: --all changed"]),
        ([OWN, f'{OWN}\nget.Flags().MarkHidden("all")'], ["kubectl get: --all changed"]),
        ([f'if os.Getenv("KUBECTL_ALL") != "" {{\n{OWN}\n}}', OWN], ["kubectl get: --all added"]),
        ([OWN, UNSEEN], []),
        ([OWN, UNSEEN, UNSEEN], []),
        ([UNSEEN, OWN], []),
        ([OWN, UNSEEN, ""], ["kubectl get: --all removed"]),
        ([f"{OWN}\n{UNSEEN}", UNSEEN], ["kubectl get: --all removed"]),
        ([OWN, "outside.AddFlags(run)"], ["kubectl get: --all removed"]),
        (["", NEW], ["kubectl: kubectl get logs added"]),
        ([NEW, "get.AddCommand(outside.New())"], []),
        (["", 'run.Deprecated = "use get"'], ["kubectl: kubectl run changed"]),
    ],
)
def test_changes(repo, bodies, expected):
    release_each(repo, bodies)
    spans = list(declaration_spans(repo.trees(), Runtime()))
    changes = declaration_changes(spans, "v1.30.0", f"v1.30.{len(bodies) - 1}", [])
    assert [f"{c.component}: {c.name} {c.change}" for c in changes] == expected


@pytest.mark.parametrize(
    ("body", "subject", "state"),
    [
        (GLOBAL, ("flag", "--all", "kubectl get"), Declaration),
        (OWN, ("flag", "--all", "kubectl get"), Declaration),
        (OWN, ("flag", "--all", "kubectl run"), Absent),
        (UNSEEN, ("flag", "--all", "kubectl get"), Unknown),
        (UNSEEN, ("flag", "--all", "kubectl"), Unknown),
        (UNSEEN, ("flag", "--all", "kubectl run"), Absent),
        ("get.AddCommand(outside.New())", ("flag", "--all", "kubectl get logs"), Unknown),
        (NEW, ("subcommand", "kubectl get logs", "kubectl"), Declaration),
        ("", ("subcommand", "kubectl get logs", "kubectl"), Absent),
        ("get.AddCommand(outside.New())", ("subcommand", "kubectl get logs", "kubectl"), Unknown),
        ("", ("subcommand", "kubeadm init", "kubeadm"), Unknown),
    ],
)
def test_absence_is_only_said_of_what_was_followed(repo, body, subject, state):
    release_each(repo, [body])
    source = TreeSource(repo.trees().get("v1.30.0"), Runtime())
    assert isinstance(source.evidence(Subject(*subject)).state, state)


def test_a_subcommand_is_known_by_the_aliases_of_all_its_words(repo):
    release_each(repo, ['run.AddCommand(&cobra.Command{Use: "pod", Aliases: []string{"po"}})'])
    source = TreeSource(repo.trees().get("v1.30.0"), Runtime())
    (found,) = source.listing("subcommand")["kubectl run pod"]
    assert found.aliases == ("kubectl run po", "kubectl start pod", "kubectl start po")
