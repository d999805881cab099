"""The parts of the comparison, by what a statement says. They name no kind and no source."""
