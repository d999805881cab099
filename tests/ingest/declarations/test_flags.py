import pytest

from ingest.declarations.layout import flag_component

OPTIONS = """package options

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/kubernetes/pkg/ports"
)

const flagZone = "zone"

func (o *Options) AddFlags(fs *pflag.FlagSet, side string) {
	%s
}
"""
PORTS = "package ports\n\nconst Base = 10000\n\nconst Agent = Base + 250\n"


@pytest.fixture
def flags(declare):
    def flags(body, rest=""):
        files = {"cmd/kubelet/options.go": OPTIONS % body + rest, "pkg/ports/ports.go": PORTS}
        return [flag for group in declare(files).flags.values() for flag in group]

    return flags


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('fs.BoolVar(&o.A, "quiet", true, "u")', [("--quiet", "bool", "true")]),
        ('fs.StringP("out", "o", "", "u")', [("--out", "string", "")]),
        ('fs.StringVar(&o.A, flagZone, "a"+"b", "u")', [("--zone", "string", "ab")]),
        ('fs.Int32Var(&o.A, "port", ports.Agent, "u")', [("--port", "int32", "10250")]),
        ('fs.Duration("wait", 90*time.Second, "u")', [("--wait", "duration", "1m30s")]),
        ('fs.Duration("wait", 0, "u")', [("--wait", "duration", "0s")]),
        ('fs.Int("mode", -1, "u")', [("--mode", "int", "-1")]),
        ('fs.Int("size", 1<<10, "u")', [("--size", "int", "1024")]),
        ('fs.Float32("qps", 50.0, "u")', [("--qps", "float32", "50")]),
        ('fs.StringSlice("dns", []string{"a", "b"}, "u")', [("--dns", "stringSlice", "a,b")]),
        ('fs.Var(&o.A, "log_level", "u")', [("--log-level", "", None)]),
        ('fs.IPVar(&o.A, "ip", parse("::1"), "u")', [("--ip", "ip", None)]),
        ('fs.String("dir", home()+"/x", "u")', [("--dir", "string", None)]),
        ('n := 3\nfs.Int("tries", n, "u")', [("--tries", "int", "3")]),
        ('n := 3\nif o.A { n = 4 }\nfs.Int("tries", n, "u")', [("--tries", "int", None)]),
        ('fs.Bool(fmt.Sprintf("%s-tls", side), true, "u")', [("--*-tls", "bool", "true")]),
        ('globalflag.Register(fs, "vmodule")', [("--vmodule", "", None)]),
        ('fs.Bool(side, true, "u")', []),
        ('// fs.Bool("old", true, "u")', []),
        ('help := `fs.Bool("old", true, "u")`', []),
        ('span.Add(attribute.String("key", "value"), o.Name.String())', []),
    ],
)
def test_name_type_and_default(flags, body, expected):
    assert [(flag.name, flag.type, flag.default) for flag in flags(body)] == expected


def test_each_call_of_a_function_declares_its_own_flags(flags):
    signer = """
func addSigner(fs *pflag.FlagSet, who string) {
	fs.String(fmt.Sprintf("sign-%s-key", who), "", "Key of "+who)
}
"""
    found = flags('addSigner(fs, "node")\naddSigner(fs, flagZone)', signer)
    assert [(f.name, f.usage) for f in found] == [
        ("--sign-node-key", "Key of node"),
        ("--sign-zone-key", "Key of zone"),
    ]


@pytest.mark.parametrize(
    ("marks", "deprecated"),
    [
        ("", []),
        ('fs.MarkDeprecated(flagZone, "no effect")', ["--zone"]),
        ('fs.MarkShorthandDeprecated("zone", "no effect")', []),
        ('fs.MarkHidden("zone")', []),
        ('fs.Lookup("rack").Deprecated = "no effect"', ["--rack"]),
        ('fs.MarkDeprecated("shared", "no effect")', ["--shared"]),
        ('fs.Bool("row", true, "DEPRECATED: no effect")', ["--row"]),
        ('fs.Bool("row", true, "Warn of deprecated APIs")', []),
        (
            'keep := map[string]bool{\n"rack": true,\n}\nfs.VisitAll(func(f *pflag.Flag) {\n'
            'if keep[f.Name] {\nreturn\n}\nf.Deprecated = "use the file"\n})',
            ["--zone"],
        ),
    ],
)
def test_deprecation(flags, marks, deprecated):
    found = flags(f'fs.Bool("zone", true, "u")\nfs.Bool("rack", true, "u")\n{marks}')
    assert [flag.name for flag in found if flag.deprecated] == deprecated


def test_a_mark_is_for_the_flag_of_its_own_function(flags):
    other = '\nfunc more(fs *pflag.FlagSet) {\n\tfs.Bool("zone", true, "other")\n}\n'
    found = flags('fs.Bool("zone", true, "u")\nfs.MarkDeprecated("zone", "gone")', other)
    assert [(flag.place.line, flag.deprecated) for flag in found] == [(14, True), (19, False)]


@pytest.mark.parametrize(
    ("path", "commands", "component"),
    [
        ("plugin/cmd/kube-scheduler/app/server.go", [], "kube-scheduler"),
        ("pkg/kubeapiserver/options/serving.go", [], "kube-apiserver"),
        ("staging/src/k8s.io/apiserver/pkg/server/options/etcd.go", [], "apiserver"),
        ("staging/src/k8s.io/kubectl/pkg/cmd/util/helpers.go", [], "kubectl"),
        ("staging/src/k8s.io/kubectl/pkg/cmd/drain/drain.go", ["cordon", "drain"], "kubectl drain"),
        ("staging/src/k8s.io/kubectl/pkg/cmd/get/get_flags.go", [], "kubectl get"),
        ("pkg/kubectl/cmd/create_job.go", ["job"], "kubectl create job"),
        ("pkg/kubectl/cmd/create/create_secret_tls.go", ["tls"], "kubectl create secret tls"),
        ("pkg/kubectl/cmd/portforward.go", ["port-forward"], "kubectl port-forward"),
    ],
)
def test_component(path, commands, component):
    assert flag_component(path, commands) == component
