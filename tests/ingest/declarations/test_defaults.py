import pytest

OPTIONS = """package options

import (
	"github.com/spf13/pflag"
	"k8s.io/kubernetes/pkg/agent/config"
)

type ServeOptions struct {
	Port, Limit int
	Retry       RetryOptions
	*config.AgentConfiguration
}

func NewServeOptions() *ServeOptions {
	o := &ServeOptions{Port: 443, Retry: RetryOptions{Tries: 5}}
	return o
}

func (o *ServeOptions) AddFlags(fs *pflag.FlagSet) {
	fs.IntVar(&o.Port, "port", o.Port, "u")
	fs.IntVar(&o.Limit, "limit", o.Limit, "u")
	fs.IntVar(&o.Retry.Tries, "tries", o.Retry.Tries, "u")
	fs.IntVar(&o.Pods, "pods", o.Pods, "u")
}
"""
PROGRAM = """package app

import "k8s.io/kubernetes/pkg/options"

func NewProgramOptions() *Options {
	%s
}
"""
VERSIONED = """package v1

import "k8s.io/utils/pointer"

type AgentConfiguration struct {
	Pods *int `json:"pods"`
}

func SetDefaults_AgentConfiguration(obj *AgentConfiguration) {
	%s
}
"""
FOLLOWED = {"--port": "443", "--limit": "0", "--tries": "5", "--pods": None}


def defaults(declared):
    return {name: flag.default for name, (flag,) in declared.flags.items()}


@pytest.mark.parametrize(
    ("setup", "differences"),
    [
        ("return options.NewServeOptions()", {}),
        ("s.Serve.Port = 6443", {"--port": None}),
        ("s.Serve.Retry = slow()", {"--tries": None}),
        ("s.Serve.Port = old.Port", {}),
        ("return &options.ServeOptions{Port: 80}", {"--port": None, "--tries": None}),
        ("return &ServeOptions{Port: 80}", {}),
    ],
)
def test_a_default_is_known_only_where_all_set_up_code_agrees(declare, setup, differences):
    declared = declare({"pkg/options/serve.go": OPTIONS, "cmd/app/app.go": PROGRAM % setup})
    assert defaults(declared) == FOLLOWED | differences


@pytest.mark.parametrize(
    ("body", "default"),
    [
        ("if obj.Pods == nil {\nobj.Pods = pointer.Int(110)\n}", "110"),
        ("if obj.Pods == nil {\nobj.Pods = pointer.To[int32](110)\n}", "110"),
        ("if obj.Pods == nil {\nobj.Pods = new(int32(100 + 10))\n}", "110"),
        ("if obj.Pods == nil {\nobj.Pods = new(perCore())\n}", None),
        ("if obj.Pods == nil && obj.Small {\nobj.Pods = pointer.Int(110)\n}", None),
        ("if obj.Small {\nif obj.Pods == nil {\nobj.Pods = pointer.Int(110)\n}\n}", None),
        ("if obj.Pods == nil {\nobj.Pods = pointer.Int(110)\n}\nobj.Pods = capped(obj)", None),
        ("if obj.Pods == nil {\nobj.Pods = perCore()\n}", None),
    ],
)
def test_a_defaulter_gives_a_field_and_its_flag_their_default(declare, body, default):
    files = {"pkg/options/serve.go": OPTIONS, "pkg/agent/config/v1/defaults.go": VERSIONED % body}
    declared = declare(files)
    (pods,) = (
        field for struct in declared.types for field in struct.fields if field.name == "pods"
    )
    assert (defaults(declared)["--pods"], pods.default) == (default, default)


def test_a_command_takes_its_options_from_a_constructor(declare):
    source = """package drain

func NewDrainOptions(grace int) *DrainOptions {
	return &DrainOptions{Force: true, Grace: grace}
}

func NewCmdDrain() *cobra.Command {
	o := NewDrainOptions(30)
	cmd.Flags().BoolVar(&o.Force, "force", o.Force, "u")
	cmd.Flags().IntVar(&o.Grace, "grace", o.Grace, "u")
}
"""
    assert defaults(declare({"cmd/x/drain.go": source})) == {"--force": "true", "--grace": None}
