// Package options declares the flags of the sample's kubelet.
package options

import "github.com/spf13/pflag"

// KubeletFlags holds what the command line sets.
type KubeletFlags struct {
	RestartDelayLimit int
	ParallelPulls     int
}

// AddFlags registers the flags.
func (f *KubeletFlags) AddFlags(fs *pflag.FlagSet) {
	fs.IntVar(&f.RestartDelayLimit, "restart-delay-limit", 300, "Longest wait before a restart, in seconds.")
	fs.IntVar(&f.ParallelPulls, "max-parallel-pulls", 4, "How many images to pull at once.")
}
