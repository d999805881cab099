import pytest

from ingest.programs.help import ListedGate, read_help

SERVER = """Serves things.

Usage:
  server [flags]

Generic flags:

      --address ip            Where to listen (default 0.0.0.0) (DEPRECATED: use a file (see there))
      --name string           The name (default: the host's) (default "a \\"b\\"")
      --plain string          Has no default
      --profile               A switch
      --cache                 A switch that is on (default true)
      --burst int32           DEPRECATED: a number
      --wait duration         A time
      --modes strings         One of:
                                  --not-a-flag, or another (default [a,b])
      --version version[=true]   Print it
      --taints []v1.Taint
  -v, --v Level               How much to log
      --feature-gates mapStringBool   Options are:
                kube:AllAlpha=true|false (ALPHA - default=false)
                kube:Sharp=true|false (BETA - default=true)
                Blunt=true|false (default=false)

Available Commands:
  config      Show the configuration
  wait-for-a-long-name Wait

Global Flags:
      --inherited   On the parent's page
"""
OLD_CLIENT = """Options:
  -l, --selector='': Filter, as in: a=b
      --server-print=true: Ask the server
"""
NEW_CLIENT = """Basic Commands (Beginner):
  get           Show things

Subcommands provided by plugins:
  mine          Not the program's own

Options:
    -l, --selector='':
\tFilter, as in: a=b

    --server-print=true:
\tAsk the server
"""


def test_defaults_are_as_users_would_type_them():
    assert {flag.name: flag.default for flag in read_help(SERVER).flags} == {
        "--address": "0.0.0.0",
        "--name": 'a "b"',
        "--plain": "",
        "--profile": "false",
        "--cache": "true",
        "--burst": "0",
        "--wait": "0s",
        "--modes": "a,b",
        "--version": None,
        "--taints": None,
        "--v": None,
        "--feature-gates": None,
    }


def test_deprecations_subcommands_and_gates():
    page = read_help(SERVER)
    assert [(f.name, f.text) for f in page.flags if f.deprecated] == [
        ("--address", "Where to listen"),
        ("--burst", "DEPRECATED: a number"),
    ]
    assert list(page.subcommands) == ["config", "wait-for-a-long-name"]
    assert page.gates == (ListedGate("Sharp", "BETA", True), ListedGate("Blunt", "", False))


@pytest.mark.parametrize("text", [OLD_CLIENT, NEW_CLIENT])
def test_both_of_kubectls_layouts(text):
    assert [(f.name, f.default, f.text) for f in read_help(text).flags] == [
        ("--selector", "", "Filter, as in: a=b"),
        ("--server-print", "true", "Ask the server"),
    ]
    assert "mine" not in read_help(text).subcommands
