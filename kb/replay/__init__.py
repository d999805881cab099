"""Run a pull request's own tests with the real Go toolchain, before its fix and after."""
